"""The charts of a classifier report."""

from measurand.learning.classifiers.report import Report
from measurand.web.charts import GREY, Spec

_ROW = {"field": "name", "type": "nominal", "sort": None, "title": None, "axis": {"ticks": False, "labelPadding": 8}}


def box_plot(report: Report) -> Spec:
    """The paper's Figure 8, on its side, with each repeat as a dot."""
    rows = [{"name": result.system, "accuracy": each} for result in report.systems for each in result.accuracies]
    accuracy = {"field": "accuracy", "type": "quantitative", "title": "Accuracy", "scale": {"zero": False}}
    box = {"type": "boxplot", "extent": "min-max", "size": 16, "opacity": 0.35, "median": {"color": "black"}}
    return {
        "data": {"values": rows},
        "height": {"step": 36},
        "encoding": {"y": _ROW, "x": accuracy | {"axis": {"format": ".0%", "tickMinStep": 0.01, "tickCount": 6}}},
        "layer": [{"mark": box}, {"mark": {"type": "circle", "size": 18, "opacity": 0.8}}],
    }


def intervals(report: Report) -> Spec:
    """Each difference in accuracy, against zero. One whose interval includes zero is grey."""
    rows = [
        {"name": f"{each.system} over {each.against.removeprefix(each.system.partition('+')[0]) or 'text'}"}
        | {"value": 100 * each.accuracy.value, "low": 100 * each.accuracy.low, "high": 100 * each.accuracy.high}
        for each in report.differences
    ]
    points = {"type": "quantitative", "title": "Points of accuracy", "axis": {"tickCount": 6}}
    row = {"y": _ROW, "color": {"condition": {"test": "datum.low <= 0 && datum.high >= 0", "value": GREY}}}
    return {
        "data": {"values": rows},
        "height": {"step": 36},
        "layer": [
            {"mark": {"type": "rule", "color": GREY, "strokeDash": [3, 3]}, "encoding": {"x": {"datum": 0}}},
            {
                "mark": {"type": "rule", "strokeWidth": 2},
                "encoding": row | {"x": points | {"field": "low"}, "x2": {"field": "high"}},
            },
            {
                "mark": {"type": "circle", "size": 70, "opacity": 1},
                "encoding": row | {"x": points | {"field": "value"}},
            },
        ],
    }
