"""All that only the workflow needs. Of the commands, only `reproduce` imports it."""
