use super::{Check, check_parts};
use crate::phrase;
use crate::scenario::{Act, CrashPoint, Field, NodeKind, limits};

impl Check<'_> {
    pub(super) fn action(&mut self, at: &Field, act: &Act) {
        self.subject(at, act);
        match act {
            Act::Publish { producer, message, count } => {
                match message {
                    Some(message) => self.message(&at.key("message"), message),
                    None if producer.is_none() => self.report(at, "", phrase!("load-publish-what")),
                    None => {}
                }
                self.burst(at, (*count).into());
            }
            Act::SetFailureRate { rate, .. } => self.share(at, "rate", *rate),
            Act::Scale { instances, .. } => self.range(at, "instances", (*instances).into(), 0, limits::INSTANCES),
            Act::Crash { producer, when: Some(when), .. } => {
                let fits = |point: &&CrashPoint| (**point == CrashPoint::BeforePublish) == producer.is_some();
                let points: Vec<_> = CrashPoint::ALL.iter().filter(fits).map(|point| point.word()).collect();
                self.one_of(at, "when", when.word(), &points);
            }
            Act::Reprocess { to: Some(target), .. } => self.target(&at.key("to"), target),
            Act::Change(patch) | Act::Edited(patch) => {
                check_parts!(self, &patch.put, &at.key("put"), false);
                if matches!(act, Act::Change(_)) {
                    let (at, gone) = (at.key("remove"), &patch.remove);
                    macro_rules! must_exist {
                        ($($list:ident $kind:ident),*) => {$(
                            self.each(&at, stringify!($list), &gone.$list, |check, at, part| {
                                check.refers(at, "name", NodeKind::$kind, &part.name);
                            });
                        )*};
                    }
                    must_exist!(exchanges Exchange, queues Queue, producers Producer, consumers Consumer, services Service);
                    self.each(&at, "bindings", &gone.bindings, |check, at, binding| check.binding(at, binding, false));
                }
            }
            _ => {}
        }
    }

    /// What the action is aimed at.
    fn subject(&mut self, at: &Field, act: &Act) {
        let mut refers = |kind: NodeKind, name: &str| self.refers(at, kind.word(), kind, name);
        match act {
            Act::Publish { producer: Some(producer), .. } => refers(NodeKind::Producer, producer),
            Act::Settle { consumer, .. }
            | Act::FailNext { consumer, .. }
            | Act::SetFailureRate { consumer, .. }
            | Act::Slow { consumer, .. }
            | Act::Scale { consumer, .. }
            | Act::Fix { consumer }
            | Act::Hang { consumer }
            | Act::AckTwice { consumer }
            | Act::Cancel { consumer } => refers(NodeKind::Consumer, consumer),
            Act::Crash { consumer, producer, .. }
            | Act::Disconnect { consumer, producer, .. }
            | Act::Restart { consumer, producer } => match (consumer, producer) {
                (Some(consumer), None) => refers(NodeKind::Consumer, consumer),
                (None, Some(producer)) => refers(NodeKind::Producer, producer),
                _ => self.report(at, "", phrase!("load-one-client")),
            },
            Act::Outage { service, .. } | Act::Recover { service } | Act::SetLatency { service, .. } => {
                refers(NodeKind::Service, service);
            }
            Act::Purge { queue } | Act::DeleteQueue { queue } | Act::Reprocess { queue, .. } => {
                refers(NodeKind::Queue, queue);
            }
            Act::StopNode { node, .. } | Act::CutOff { node, .. } | Act::StartNode { node } => {
                self.cluster_node(at, *node);
            }
            Act::Publish { producer: None, .. }
            | Act::RestartBroker { .. }
            | Act::Alarm { .. }
            | Act::ClearAlarm {}
            | Act::Change(_)
            | Act::Edited(_) => {}
        }
    }
}
