//! What a package says of a problem, as a layer of settings.

use super::resolve::{CaseList, CheckerSource, Decider, Layer, Origin};
use crate::packages::{Data, Package};
use crate::problem::scoring::Scoring;
use std::sync::Arc;

pub fn scoring_of(package: &Package) -> Scoring {
    if package.unscored.is_some() {
        Scoring::Unknown
    } else if package.subtasks.is_empty() {
        Scoring::Equal
    } else {
        Scoring::Subtasks(package.subtasks.clone())
    }
}

pub fn package_layer(data: &Data) -> Layer {
    let package = &data.package;
    let program = package.checker.as_ref().map(|checker| {
        Decider::Program(CheckerSource::InStore {
            store: Arc::clone(&data.store),
            file: checker.file,
            flags: checker.flags.clone(),
        })
    });
    let unclear = package.unclear_checker.clone().map(Decider::Unclear);
    Layer {
        origin: Origin::Package,
        rules: package.judge,
        files: package.files.clone(),
        check: program
            .or(unclear)
            .or(package.method.clone().map(Decider::Compared)),
        checker_type: package
            .checker
            .as_ref()
            .and_then(|checker| checker.convention),
        list: Some(CaseList {
            cases: package.cases.clone(),
            scoring: scoring_of(package),
        }),
        ..Layer::default()
    }
}
