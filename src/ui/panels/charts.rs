//! Live charts on the virtual clock, and the scenario's expectations.

use std::fmt::Write;

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent};
use yew::Html;
use yew::virtual_dom::ListenerKind;

use super::dom::{El, el, says, section, sign};
use super::timeline::{left, mark_name, span, word};
use super::{Command, Cx, Memory};
use crate::phrase;
use crate::scenario::{Expectation, Figure};
use crate::sim::figures::{Cluster, Metric, Sample, expectation_phrase, figure_name, figure_value};
use crate::sim::{Mark, Run, Time};
use crate::ui::controls::Icon;
use crate::words::grouped;

/// While the run plays, in real time.
const REDRAW_MS: f64 = 400.0;
const MOST_PRIORITIES: usize = 5;
/// A line is broken where more intervals than this have no value.
const LONGEST_GAP: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Count,
    Rate,
    Share,
    Time,
}

struct Line {
    label: String,
    prometheus: Option<&'static str>,
    /// One for each sample.
    values: Vec<Option<f64>>,
    reading: Option<f64>,
    tone: &'static str,
}

struct Board<'a> {
    cx: &'a Cx<'a>,
    samples: Vec<Sample>,
    marks: &'a [Cluster],
    span: Time,
    queue: Option<String>,
}

pub fn view(cx: &Cx, state: &mut Memory) -> Html {
    let time = js_sys::Date::now();
    if let Some((drawn, _)) =
        state.read.charts.as_ref().filter(|(_, at)| cx.playback.needs_frames() && time - at < REDRAW_MS)
    {
        return drawn.clone();
    }
    let drawn = draw(cx, state).view();
    state.read.charts = Some((drawn.clone(), time));
    drawn
}

fn draw(cx: &Cx, state: &mut Memory) -> El {
    cx.feed(&mut state.read.series);
    cx.feed(&mut state.read.marks);
    let (series, queues) = (&mut state.read.series.summary, &cx.run.scenario().queues);
    series.reach(cx.run.now());
    let chosen = state.charted.as_ref().and_then(|name| queues.iter().position(|queue| queue.name == name.as_str()));
    let queue = state.charted.as_ref().filter(|_| chosen.is_some());
    let board = Board {
        cx,
        samples: series.samples(queue),
        marks: state.read.marks.summary.clusters(),
        span: span(series.end()),
        queue: queue.map(ToString::to_string),
    };
    let mut scopes = vec![(cx.text("chart-all-queues"), Command::Chart(None))];
    scopes.extend(queues.iter().map(|queue| (queue.name.clone(), Command::Chart(Some((&queue.name).into())))));
    let controls = el("div", "row filters")
        .html(cx.choice("chart-scope", scopes, chosen.map(|place| place + 1)))
        .button(cx.button("chart-csv", Command::DownloadCsv).icon(Icon::DOWNLOAD));
    el("div", "panel").set("data-panel", "figures").with(controls).with(board.charts())
}

/// As they stand at the run's present moment.
pub fn expectations(cx: &Cx, title: &str, run: &Run) -> Option<El> {
    let mut list = el("ul", "checks");
    for expectation in &run.scenario().expect {
        let outcome = run.check(expectation);
        let (good, meaning) = match outcome.holds {
            true => (Some(true), "expect-holds"),
            // More may yet come, but nothing that has been counted goes away.
            false
                if run.next_due().is_some() && outcome.value.is_none_or(|value| Some(value) < expectation.at_least) =>
            {
                (None, "expect-open")
            }
            false => (Some(false), "expect-fails"),
        };
        let item = el("li", "")
            .with(sign(good, &cx.text(meaning)))
            .with(says("span", "spacer", &cx.say(expectation_phrase(expectation))))
            .with(says("b", "", &cx.say(figure_value(expectation.figure, outcome.value))));
        list = list.with(item);
    }
    (!run.scenario().expect.is_empty()).then(|| section(&cx.text(title)).with(list))
}

impl Board<'_> {
    fn charts(&self) -> El {
        let cx = self.cx;
        let of_figure = |metric, figure, tone| {
            let mut line = self.line(cx.say(figure_name(figure)), metric, tone);
            if matches!(metric, Metric::Ready | Metric::Unacked | Metric::LatencyP50 | Metric::LatencyP99) {
                line.reading = self.figure(figure, None);
            }
            line
        };
        let depth =
            [of_figure(Metric::Ready, Figure::Ready, "first"), of_figure(Metric::Unacked, Figure::Unacked, "second")];
        let rates = [
            of_figure(Metric::Enqueued, Figure::Enqueued, "first"),
            of_figure(Metric::Delivered, Figure::Delivered, "plain"),
            of_figure(Metric::Processed, Figure::Processed, "good"),
            of_figure(Metric::DeadLettered, Figure::DeadLettered, "second"),
            of_figure(Metric::Lost, Figure::Lost, "bad"),
        ];
        let latency = [
            of_figure(Metric::LatencyP50, Figure::LatencyP50, "first"),
            of_figure(Metric::LatencyP99, Figure::LatencyP99, "second"),
        ];
        let utilisation = [self.line(cx.text("chart-able"), Metric::Utilisation, "good")];
        let consumers = [self.line(cx.text("chart-subscribed"), Metric::Consumers, "first")];
        el("div", "charts")
            .maybe(expectations(cx, "expect-title", cx.run))
            .with(self.chart("chart-depth", Unit::Count, &depth))
            .with(self.chart("chart-rates", Unit::Rate, &rates))
            .with(self.chart("chart-latency", Unit::Time, &latency))
            .maybe(self.by_priority("chart-median-by-priority", 0, Figure::LatencyP50))
            .maybe(self.by_priority("chart-p99-by-priority", 1, Figure::LatencyP99))
            .with(self.chart("chart-utilisation", Unit::Share, &utilisation))
            .with(self.chart("chart-consumers", Unit::Count, &consumers))
    }

    fn figure(&self, figure: Figure, priority: Option<u8>) -> Option<f64> {
        let wanted = Expectation { figure, of: self.queue.clone(), priority, ..Expectation::default() };
        self.cx.run.figure(&wanted).map(|value| value as f64)
    }

    fn line(&self, label: String, metric: Metric, tone: &'static str) -> Line {
        let present = self.samples.iter().rfind(|sample| sample.at <= self.cx.run.now());
        let values = self.samples.iter().map(|sample| sample.value(metric)).collect();
        Line {
            label,
            prometheus: metric.prometheus(),
            values,
            reading: present.and_then(|sample| sample.value(metric)),
            tone,
        }
    }

    fn by_priority(&self, title: &str, which: usize, figure: Figure) -> Option<El> {
        let mut is_used = [false; 256];
        self.samples
            .iter()
            .flat_map(|sample| &sample.by_priority)
            .for_each(|(priority, _)| is_used[*priority as usize] = true);
        let mut priorities: Vec<u8> = (0..=u8::MAX).rev().filter(|priority| is_used[*priority as usize]).collect();
        // The highest and the lowest tell the story.
        while priorities.len() > MOST_PRIORITIES {
            priorities.remove(priorities.len() / 2);
        }
        let line = |(priority, tone): (&u8, &'static str)| {
            let value =
                |sample: &Sample| Some(sample.by_priority.iter().find(|(found, _)| found == priority)?.1[which] as f64);
            let label = self.cx.say(phrase!("chart-priority", priority = *priority));
            let (values, reading) = (self.samples.iter().map(value).collect(), self.figure(figure, Some(*priority)));
            Line { label, prometheus: None, values, reading, tone }
        };
        let lines: Vec<Line> = priorities.iter().zip(["first", "second", "good", "bad", "plain"]).map(line).collect();
        (lines.len() > 1).then(|| self.chart(title, Unit::Time, &lines))
    }

    fn number(&self, unit: Unit, value: f64) -> String {
        match unit {
            Unit::Time => self.cx.time(value as u64),
            Unit::Share => format!("{}%", (value * 100.0).round() as u64),
            Unit::Rate if value < 100.0 => ((value * 100.0).round() / 100.0).to_string(),
            Unit::Rate | Unit::Count => grouped(value.round() as u64),
        }
    }

    fn chart(&self, id: &str, unit: Unit, lines: &[Line]) -> El {
        let (cx, span, title) = (self.cx, self.span, self.cx.text(id));
        let highest =
            lines.iter().flat_map(|line| line.values.iter().flatten()).fold(0.0, |high, value| value.max(high));
        let top = ceiling(unit, highest);
        let mut drawing = el("svg", "").set("viewBox", "0 0 1000 1000").set("preserveAspectRatio", "none");
        let mut legend = el("ul", "readings");
        for line in lines {
            // A red line along the axis would read as a loss.
            let is_flat = unit == Unit::Rate && line.values.iter().flatten().all(|value| *value == 0.0);
            let path = el("path", line.tone).set("d", &self.path(&line.values, top));
            drawing = drawing.maybe((!is_flat).then_some(path));
            let sample = el("svg", "").set("aria-hidden", "true").with(el("path", line.tone).set("d", "M1 5h18"));
            let item = el("li", "")
                .with(sample)
                .text(&line.label)
                .with(says("b", "", &line.reading.map_or("–".into(), |value| self.number(unit, value))))
                .maybe(line.prometheus.map(|name| says("code", "", name)));
            legend = legend.with(item);
        }
        let legend = legend.maybe((unit == Unit::Time).then(|| says("li", "muted", &cx.text("chart-so-far"))));
        let mut plot = el("div", "plot").set("role", "img").set("aria-label", &title).with(drawing);
        for cluster in self.marks.iter().filter(|cluster| matches!(cluster.mark, Mark::Fault | Mark::Alert)) {
            let hint = format!("{} · {}", mark_name(cx, cluster.mark), cx.time(cluster.at));
            let mark = el("i", "mark").set("data-kind", word(cluster.mark)).set("title", &hint);
            plot = plot.with(el("span", "rule").set("style", &left(cluster.at, span)).with(mark));
        }
        let clicked = move |event: Event| {
            let area = event.target()?.unchecked_into::<Element>().closest(".plot").ok()??.get_bounding_client_rect();
            let share = (f64::from(event.unchecked_ref::<MouseEvent>().client_x()) - area.left()) / area.width();
            Some(Command::Seek((share * span as f64) as Time))
        };
        let plot = plot
            .with(el("span", "rule now").set("style", &left(cx.run.now(), span)))
            .on(ListenerKind::onclick, cx.on_event(Box::new(clicked)));
        let caption = el("figcaption", "").with(says("h3", "", &title)).with(says(
            "span",
            "muted",
            &format!("0 – {}", self.number(unit, top)),
        ));
        let axis = [0, span / 2, span]
            .into_iter()
            .fold(el("div", "axis"), |axis, at| axis.with(says("span", "", &cx.time(at))));
        el("figure", "chart").with(caption).with(plot).with(axis).with(legend)
    }

    fn path(&self, values: &[Option<f64>], top: f64) -> String {
        let (mut data, mut previous) = (String::new(), None);
        for (place, (sample, value)) in self.samples.iter().zip(values).enumerate() {
            let Some(value) = value else { continue };
            let (x, y) = (sample.at * 1000 / self.span, 1000 - (value / top * 1000.0) as i64);
            let is_joined = previous.replace(place).is_some_and(|previous| place - previous <= LONGEST_GAP);
            // A stroke of no length shows a lone value as a dot.
            let _ = if is_joined { write!(data, "L{x} {y}") } else { write!(data, "M{x} {y}h0") };
        }
        data
    }
}

/// A round number for the top of the scale.
fn ceiling(unit: Unit, highest: f64) -> f64 {
    match unit {
        Unit::Share => 1.0,
        Unit::Time if highest > 1000.0 => span(highest as Time) as f64,
        _ => {
            let rounds = (0..18).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10u64.pow(power)) as f64));
            rounds.into_iter().find(|round| *round >= highest).unwrap_or(highest)
        }
    }
}
