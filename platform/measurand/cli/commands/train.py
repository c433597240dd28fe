"""Training models, and applying them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from measurand.cli.options import CorpusName, Detach, Format, OutputFormat, open_workspace

if TYPE_CHECKING:
    from measurand.learning.classifiers.report import Report

commands = typer.Typer()
train = typer.Typer(no_args_is_help=True, help="Train models, and read their reports.")
commands.add_typer(train, name="train")


@train.command(epilog="Example: measurand train classifier clinic --label obese --representation bow")
def classifier(
    corpus: CorpusName,
    label: Annotated[str, typer.Option(metavar="COLUMN", help="The metadata field that holds the labels.")],
    representations: Annotated[
        list[str] | None, typer.Option("--representation", metavar="bow|sbert", help="By default, both.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="LABEL", help="A label to keep. Repeat it. By default, all.")
    ] = None,
    test_share: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Draw a new split that tests on this share. 0.3 if the corpus has none."),
    ] = None,
    words: Annotated[
        bool, typer.Option("--words", help="Also try the numbers rewritten as words: 'high blood pressure'.")
    ] = False,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="sbert's sentence-transformers model: its name on the hub, or a folder."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For the split, the networks and the resamples.")] = 0,
    repeats: Annotated[int, typer.Option(metavar="N", help="Fits of each system.")] = 10,
    epochs: Annotated[int, typer.Option(metavar="N", help="For each network.")] = 80,
    detach: Detach = False,
) -> None:
    """Learn whether the numbers help to predict a label, and get models to use.

    Each representation is trained on the text alone, with the slots' values, and with only their presence.
    """
    from measurand.cli.output import say
    from measurand.cli.waiting import see_through
    from measurand.learning.classifiers.systems import REPRESENTATIONS, Plan
    from measurand.services import classifiers, corpora

    if model and Path(model).is_dir():
        model = str(Path(model).resolve())  # A worker has another current folder.
    plan = Plan(representations or REPRESENTATIONS, words, seed, repeats, epochs)
    labels = classifiers.Labels(label, keep or (), test_share)
    workspace = open_workspace()
    with workspace.database.write() as session:
        job = classifiers.start(session, corpora.named(session, corpus), labels, plan, encoder=model)
    job = see_through(workspace, job, detach=detach, quiet=True)
    if not detach:
        with workspace.database.read() as session:
            run, found = classifiers.report(session, job.result["run"])
        _print_summary(found)
        say(f"This is run {run.id}. To apply a model: measurand predict {run.id}:{found.best.system} CORPUS")


@train.command(epilog="Example: measurand train report 3 --format csv > report.csv")
def report(
    run: Annotated[int, typer.Argument(metavar="RUN", min=1, help="The training run's number.")],
    output: OutputFormat = Format.TABLE,
) -> None:
    """Print a training run's summary, or every figure of it as CSV or JSON."""
    from measurand.cli.output import print_rows, say
    from measurand.learning.classifiers.report import COLUMNS
    from measurand.services import classifiers

    with open_workspace().database.read() as session:
        _, found = classifiers.report(session, run)
    if output != Format.TABLE:
        print_rows(COLUMNS, found.rows(), output)
        return
    for caution in found.cautions:
        say(f"Warning: {caution}", style="yellow")
    _print_summary(found)


@commands.command("models")
def list_models(output: OutputFormat = Format.TABLE) -> None:
    """List the trained models, newest first."""
    from measurand.cli.output import print_rows
    from measurand.services import corpora, models

    with open_workspace().database.read() as session:
        names = {corpus.id: corpus.name for corpus in corpora.all_corpora(session)}
        rows = [
            (model.name, model.kind, names[model.run.corpus_id], model.target, f"{model.run.completed_at:%F %T}")
            for model in models.newest_first(session)
        ]
    print_rows(("model", "kind", "corpus", "predicts", "trained_utc"), rows, output)


@commands.command(epilog="Example: measurand predict 3:bow+numbers clinic")
def predict(
    model: Annotated[
        str, typer.Argument(metavar="MODEL", help="RUN:SYSTEM as `measurand models` lists it, or RUN for its best.")
    ],
    corpus: CorpusName,
    detach: Detach = False,
) -> None:
    """Apply a trained model to a corpus. A classifier's answers go to the view `predictions`."""
    from measurand.cli.waiting import see_through
    from measurand.services import corpora, models

    workspace = open_workspace()
    with workspace.database.write() as session:
        job = models.start_prediction(session, corpora.named(session, corpus), models.named(session, model))
    see_through(workspace, job, detach=detach)


def _print_summary(found: "Report") -> None:
    from measurand.cli.output import print_rows

    metrics = ("accuracy", "f1", "auc")
    scores = [(each.system, *(f"{each.overall[metric]:.3f}" for metric in metrics)) for each in found.systems]
    print_rows(("system", *metrics), [*scores, ("commonest label", f"{found.majority:.3f}", "", "")])
    print()
    differences = [
        (f"{each.system} over {each.against}", f"{each.accuracy:+.3f}", each.wilcoxon_p and f"{each.wilcoxon_p:.2g}")
        for each in found.differences
    ]
    print_rows(("difference", "accuracy (95% interval)", "wilcoxon_p"), differences)
    print(f"\n{found.verdict}")
