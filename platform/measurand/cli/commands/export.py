"""Getting a corpus out."""

from pathlib import Path
from typing import Annotated

import typer

from measurand.cli.options import CorpusName, Detach, open_workspace

commands = typer.Typer()


@commands.command(epilog="Example: measurand export clinic --format brat --out clinic.zip")
def export(
    corpus: CorpusName,
    format_name: Annotated[str, typer.Option("--format", metavar="brat", help="What to write.")],
    out: Annotated[Path, typer.Option(metavar="PATH", help="A new folder, or an archive if it ends in .zip.")],
    layers: Annotated[
        list[str] | None, typer.Option("--layer", metavar="NAME", help="A layer to write; else gold. Repeat it.")
    ] = None,
    values: Annotated[bool, typer.Option("--values", help="Also write slot values, as entities.")] = False,
    detach: Detach = False,
) -> None:
    """Export a corpus."""
    from measurand.cli.waiting import see_through
    from measurand.services import corpora, exporting

    workspace = open_workspace()
    with workspace.database.write() as session:
        found = corpora.named(session, corpus)
        job = exporting.start(session, found, format_name, out, layers=layers or (), values=values)
    see_through(workspace, job, detach=detach)
