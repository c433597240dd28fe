"""Getting a corpus out."""

from pathlib import Path
from typing import Annotated

import typer

from measurand.cli.options import CorpusName, Detach, open_workspace

commands = typer.Typer()


@commands.command(epilog="Example: measurand export clinic --format xlsx --table wide --out values.xlsx")
def export(
    corpus: CorpusName,
    format_name: Annotated[
        str, typer.Option("--format", metavar="FORMAT", help="csv, jsonl, parquet, xlsx, omop, fhir or brat.")
    ],
    out: Annotated[Path, typer.Option(metavar="PATH", help="A file. For brat and omop, a new folder or a .zip.")],
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which table: filled (the default), wide, mentions or documents.")
    ] = None,
    reviewed_only: Annotated[bool, typer.Option("--reviewed-only", help="Only values that review confirmed.")] = False,
    layers: Annotated[
        list[str] | None, typer.Option("--layer", metavar="NAME", help="For brat: a layer; else gold. Repeat it.")
    ] = None,
    values: Annotated[bool, typer.Option("--values", help="For brat: slot values too, as entities.")] = False,
    detach: Detach = False,
) -> None:
    """Export a corpus's values, documents or annotations."""
    from measurand.cli.waiting import see_through
    from measurand.services import corpora, exporting

    workspace = open_workspace()
    with workspace.database.write() as session:
        found = corpora.named(session, corpus)
        job = exporting.start(
            session,
            found,
            format_name,
            out,
            layers=layers or (),
            values=values,
            table=table,
            reviewed_only=reviewed_only,
        )
    see_through(workspace, job, detach=detach)
