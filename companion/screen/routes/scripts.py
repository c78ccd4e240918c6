"""The scripts with which the games draw their stages. Each lies in its game's own folder."""

from starlette.responses import FileResponse, Response
from starlette.routing import Route

from companion.games.catalogue import SPECS

_MODULE = "text/javascript"


def routes() -> list[Route]:
    scripts = list(dict.fromkeys(filter(None, (spec.page.script for spec in SPECS.values()))))
    numbers = range(len(scripts))
    imports = "".join(f'import game{n} from "/games/{n}.js";\n' for n in numbers)
    index = f"{imports}export default {{ {', '.join(f'...game{n}' for n in numbers)} }};\n"
    return [
        Route("/games.js", Response(index, media_type=_MODULE)),
        *(Route(f"/games/{n}.js", FileResponse(scripts[n], media_type=_MODULE)) for n in numbers),
    ]
