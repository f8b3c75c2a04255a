"""Where does this text come from?"""
