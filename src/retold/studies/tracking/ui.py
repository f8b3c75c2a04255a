"""MLflow's own server, for `mlflow ui --app-name retold`: it opens on the runs, and follows a moved folder.

MLflow's pages take their mode from the browser's storage, whatever the experiment's kind, and start in the mode
for tracing. So the first visit is given the mode for training, which the switch on the page can still change.
"""

from pathlib import Path
from typing import Any

from retold.studies.tracking.location import Location

_MODE = b"""<script>localStorage["mlflow.workflowType_v1"] ??= '"machine_learning"'</script></head>"""


def create_app() -> Any:
    from flask import Response, request
    from mlflow.server import app as pages
    from mlflow.server.fastapi_app import app

    Location.of(Path.cwd()).follow_move()

    @pages.after_request
    def choose_mode(response: Response) -> Response:
        if request.endpoint == "serve" and response.status_code == 200:
            response.direct_passthrough = False
            response.set_data(response.get_data().replace(b"</head>", _MODE, 1))
        return response

    return app
