//! Every setting of a problem with its origin. This is the one place that says which source of them wins.

use crate::data::layout::Pair;
use crate::data::store::Store;
use crate::judges::limits::{Limits, StatedLimits};
use crate::judges::{Judge, Words};
use crate::problem::checking::Method;
use crate::problem::convention::Convention;
use crate::problem::scoring::Scoring;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// The earlier wins.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Option,
    ContestFile,
    /// Its configuration, or what lies among its cases.
    Package,
    #[default]
    Default,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Given<T> {
    pub value: T,
    pub origin: Origin,
}

/// How an output is told right from wrong.
#[derive(Clone)]
pub enum Decider {
    Compared(Method),
    Program(CheckerSource),
    /// A program may be meant. With what to do about that.
    Unclear(String),
}

#[derive(Clone)]
pub enum CheckerSource {
    OnDisk(PathBuf),
    InStore {
        store: Arc<Store>,
        file: usize,
        /// After the convention's own arguments.
        flags: Vec<String>,
    },
}

/// Cases with any limits of their own, and how they add up. The scoring knows them by their places here.
#[derive(Clone, Default)]
pub struct CaseList {
    pub cases: Vec<(Pair, StatedLimits)>,
    pub scoring: Scoring,
}

/// What one source of settings says of a problem.
#[derive(Default)]
pub struct Layer {
    pub origin: Origin,
    pub rules: Option<&'static Judge>,
    /// For the cases that it gives none of their own.
    pub limits: StatedLimits,
    pub uses_files: Option<bool>,
    /// What the input and the output are called.
    pub files: Option<(String, String)>,
    pub check: Option<Decider>,
    pub checker_type: Option<&'static Convention>,
    /// For C++, after the rules' own.
    pub flags: Option<String>,
    /// The full score, to which the cases' are scaled.
    pub score: Option<f64>,
    pub list: Option<CaseList>,
}

/// What holds. `None` leaves a setting to the rules, or to the problem's name.
#[derive(Clone)]
pub struct Settings {
    pub rules: Given<Option<&'static Judge>>,
    pub uses_files: Given<Option<bool>>,
    pub files: Given<Option<(String, String)>>,
    pub check: Given<Option<Decider>>,
    pub checker_type: Given<Option<&'static Convention>>,
    pub flags: Given<Option<String>>,
    pub score: Given<Option<f64>>,
    /// For a run that is no case's.
    pub limits: GivenLimits,
    pub cases: Vec<(Pair, GivenLimits)>,
    pub scoring: Given<Scoring>,
}

#[derive(Clone, Copy)]
pub struct GivenLimits {
    pub time: Given<Duration>,
    pub memory: Given<u64>,
}

impl Decider {
    pub fn within(tolerance: f64) -> Self {
        Self::Compared(Method::Words(Words::within(tolerance)))
    }
}

impl<T> Given<Option<T>> {
    fn or(self, default: T) -> Given<T> {
        Given {
            value: self.value.unwrap_or(default),
            origin: self.origin,
        }
    }

    /// Nothing, if it belongs to a setting that one from `winner` has replaced.
    fn unless_replaced_by(self, winner: Origin) -> Self {
        if self.origin > winner {
            return Given {
                value: None,
                origin: Origin::Default,
            };
        }
        self
    }
}

impl GivenLimits {
    pub fn values(self) -> Limits {
        Limits {
            time: self.time.value,
            memory: self.memory.value,
        }
    }
}

impl Layer {
    fn limits_of(&self, case: &Pair) -> StatedLimits {
        let mut listed = self.list.iter().flat_map(|list| &list.cases);
        let same = listed.find(|(pair, _)| pair.input == case.input);
        same.map_or(self.limits, |(_, limits)| limits.or(self.limits))
    }
}

/// From the first layer that has one.
fn first<'a, T>(layers: &'a [Layer], setting: impl Fn(&'a Layer) -> Option<T>) -> Given<Option<T>> {
    let mut said = layers
        .iter()
        .filter_map(|layer| Some((setting(layer)?, layer.origin)));
    let (value, origin) = said.next().unzip();
    Given {
        value,
        origin: origin.unwrap_or_default(),
    }
}

fn limits(layers: &[Layer], usual: Limits, stated: impl Fn(&Layer) -> StatedLimits) -> GivenLimits {
    GivenLimits {
        time: first(layers, |layer| stated(layer).time).or(usual.time),
        memory: first(layers, |layer| stated(layer).memory).or(usual.memory),
    }
}

/// Those that the first list has. It may have one case twice, under different limits.
fn cases(layers: &[Layer], usual: Limits) -> Vec<(Pair, GivenLimits)> {
    let mut lists = layers
        .iter()
        .filter_map(|layer| Some((layer, layer.list.as_ref()?)));
    let Some((lister, list)) = lists.next() else {
        return Vec::new();
    };
    let with_limits = |(pair, listed): &(Pair, StatedLimits)| {
        let stated = |layer: &Layer| {
            if std::ptr::eq(layer, lister) {
                listed.or(layer.limits)
            } else {
                layer.limits_of(pair)
            }
        };
        (pair.clone(), limits(layers, usual, stated))
    };
    list.cases.iter().map(with_limits).collect()
}

/// The layers stand in the order of their origins. `usual` holds where none gives a limit.
pub fn resolve(layers: &[Layer], usual: Limits) -> Settings {
    let check = first(layers, |layer| layer.check.clone());
    let scoring = first(layers, |layer| Some(layer.list.as_ref()?.scoring.clone()));
    Settings {
        rules: first(layers, |layer| layer.rules),
        uses_files: first(layers, |layer| layer.uses_files),
        files: first(layers, |layer| layer.files.clone()),
        checker_type: first(layers, |layer| layer.checker_type).unless_replaced_by(check.origin),
        check,
        flags: first(layers, |layer| layer.flags.clone()),
        score: first(layers, |layer| layer.score).unless_replaced_by(scoring.origin),
        scoring: scoring.or(Scoring::Equal),
        limits: limits(layers, usual, |layer| layer.limits),
        cases: cases(layers, usual),
    }
}

#[cfg(test)]
mod tests {
    use super::Origin::{ContestFile, Package};
    use super::{CaseList, CheckerSource, Decider, Layer, Origin, Settings, resolve};
    use crate::data::layout::Pair;
    use crate::judges::limits::{Limits, StatedLimits};
    use crate::problem::convention;
    use std::time::Duration;

    fn seconds(time: Option<u64>) -> StatedLimits {
        StatedLimits {
            time: time.map(Duration::from_secs),
            memory: None,
        }
    }

    fn layer(origin: Origin, time: Option<u64>) -> Layer {
        Layer {
            origin,
            limits: seconds(time),
            ..Layer::default()
        }
    }

    /// Each case is its input's index, and its own time.
    fn listing(mut layer: Layer, cases: &[(usize, Option<u64>)]) -> Layer {
        let case = |&(input, time): &(usize, Option<u64>)| {
            (Pair::new(String::new(), input, input), seconds(time))
        };
        layer.list = Some(CaseList {
            cases: cases.iter().map(case).collect(),
            ..CaseList::default()
        });
        layer
    }

    fn times(settings: &Settings) -> Vec<(u64, Origin)> {
        let times = settings.cases.iter().map(|(_, limits)| limits.time);
        times
            .map(|time| (time.value.as_secs(), time.origin))
            .collect()
    }

    #[test]
    fn an_option_comes_before_the_file_and_that_before_the_package_and_the_default() {
        for (option, file, package, wanted) in [
            (Some(4), Some(3), Some(2), (4, Origin::Option)),
            (None, Some(3), Some(2), (3, ContestFile)),
            (None, None, Some(2), (2, Package)),
            (None, None, None, (1, Origin::Default)),
        ] {
            let layers = [
                layer(Origin::Option, option),
                layer(ContestFile, file),
                listing(layer(Package, None), &[(0, package)]),
            ];
            let settings = resolve(&layers, Limits::USUAL);
            assert_eq!(times(&settings), [wanted]);
            assert_eq!(settings.cases[0].1.memory.origin, Origin::Default);
        }
    }

    #[test]
    fn the_files_subtasks_keep_the_packages_limits_where_they_give_none() {
        let layers = [
            listing(
                layer(ContestFile, None),
                &[(1, None), (0, None), (1, Some(5))],
            ),
            listing(layer(Package, None), &[(0, None), (1, Some(2))]),
        ];
        let wanted = [(2, Package), (1, Origin::Default), (5, ContestFile)];
        assert_eq!(times(&resolve(&layers, Limits::USUAL)), wanted);
    }

    #[test]
    fn a_convention_goes_with_its_checker_and_a_full_score_with_its_cases() {
        let checker = || Some(Decider::Program(CheckerSource::OnDisk("chk.c".into())));
        let package = || Layer {
            check: checker(),
            checker_type: convention::named("lemon"),
            score: Some(90.0),
            ..listing(layer(Package, None), &[(0, None)])
        };
        let typed = Layer {
            checker_type: convention::named("hustoj"),
            ..layer(ContestFile, None)
        };
        let settings = resolve(&[typed, package()], Limits::USUAL);
        assert_eq!(settings.checker_type.value.unwrap().name, "hustoj");
        assert_eq!(
            (settings.check.origin, settings.score.value),
            (Package, Some(90.0))
        );

        let replacing = Layer {
            check: checker(),
            ..listing(layer(ContestFile, None), &[(0, None)])
        };
        let settings = resolve(&[replacing, package()], Limits::USUAL);
        assert!(settings.checker_type.value.is_none() && settings.score.value.is_none());
    }
}
