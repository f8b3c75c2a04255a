import io
import zipfile


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """The bytes of a ZIP archive of these names and contents."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, text)
    return content.getvalue()
