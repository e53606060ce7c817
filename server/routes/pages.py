"""The routes that answer with HTML."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import HTMLResponse

from ..chapters.chapter import all_chapters
from ..chapters.page import render_body
from ..chapters.templating import environment

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request) -> HTMLResponse:
    return render(request, "home.html", chapters=all_chapters())


@router.get("/learn/{slug}")
def chapter(request: Request, slug: str) -> HTMLResponse:
    chapters = all_chapters()
    if slug not in chapters:
        raise HTTPException(404)
    order = [None, *chapters.values(), None]
    at = order.index(chapters[slug])
    body = render_body(chapters[slug], **page_values(request))
    neighbours = {"previous": order[at - 1], "next": order[at + 1]}
    return render(request, "chapter.html", 200, chapter=chapters[slug], body=body, **neighbours)


async def not_found(request: Request, error: HTTPException) -> Response:
    """A page for a reader who has lost their way; a script still gets JSON."""
    if site_path(request).startswith(("/api/", "/static/")):
        return await http_exception_handler(request, error)
    return render(request, "404.html", 404, chapters=all_chapters())


def page_values(request: Request) -> dict[str, Any]:
    """Links start with `root`, the way up to the site's top, so any path prefix works unaided."""
    root = "../" * (site_path(request).count("/") - 1) or "./"
    return {"root": root, "settings": request.app.state.settings}


def site_path(request: Request) -> str:
    return request.scope["path"].removeprefix(request.scope.get("root_path", ""))


def render(request: Request, template: str, status_code: int = 200, **values: Any) -> HTMLResponse:
    html = environment.get_template(template).render(**page_values(request), **values)
    return HTMLResponse(html, status_code)
