//! Finds the pupils of a class, by the rules of "Who the pupils are" in `scripts/docs/marking.md`.
//!
//! `listing` lists all that was handed in, and `collection` takes out what is no pupil's. `contents` tells a class from
//! one pupil's work, `groups` finds the classes within it, and `owners` gives each file to its pupil. `one_person` doubts
//! what may be several people's work, or several versions. `hand_in` picks a pupil's source for a problem.

mod collection;
mod contents;
mod groups;
mod hand_in;
mod item;
mod lister;
mod listing;
mod one_person;
mod owners;
mod passed_over;
mod people;
mod pupil;
mod source_file;
#[cfg(test)]
mod tests;

pub use collection::RESULTS_FILE;
pub use hand_in::{HandIn, Wanted};
pub use listing::Listing;
pub use people::{is_model_answer, other_problems};
pub use pupil::Pupil;
pub use source_file::SourceFile;

use crate::base::interrupt;
use crate::data::left_out::LeftOut;
use crate::data::names::Names;
use anyhow::{Result, bail};
use collection::{Collection, Home};
use contents::Contents;
use item::{Item, ItemKind};
use itertools::Itertools;
use owners::Owners;
use std::collections::BTreeMap;
use std::iter::zip;
use std::path::PathBuf;

#[derive(Default)]
pub struct Class {
    /// In natural order.
    pub pupils: Vec<Pupil>,
    /// The names of all the problems that its work may be for.
    pub problems: Vec<String>,
    /// The files that are no pupil's.
    pub left_out: Vec<LeftOut>,
}

impl Class {
    /// Each listing is of a solution, one pupil's work or a class.
    /// `apart` are the folders that results go to.
    pub fn find(names: &Names, listings: Vec<Listing>, apart: &[PathBuf]) -> Result<Self> {
        let problems = names.of_all();
        let is_roll_declared = listings.iter().any(|listing| listing.roll.is_some());
        let collections: Vec<Collection> = listings
            .into_iter()
            .map(|listing| Collection::of(listing, &problems, apart))
            .try_collect()?;
        interrupt::check()?;
        if let [only] = &collections[..] {
            ensure_read(only)?;
        }

        let Owners {
            mut pupils,
            mut left_out,
            ..
        } = share_out(collections, &problems);
        one_person::join_versions(&mut pupils, is_roll_declared);
        let mut pupils = named(pupils);
        for pupil in pupils.iter_mut().filter(|pupil| pupil.doubt.is_none()) {
            pupil.doubt = pupil.doubt_of_several(&problems);
        }
        left_out.extend(one_person::take_out_backups(&mut pupils, &problems));
        pupils.sort_by(|one, other| natord::compare(&one.name, &other.name));
        Ok(Self {
            pupils,
            problems: problems.own,
            left_out,
        })
    }
}

/// It is an error if it is an archive that cannot be read.
fn ensure_read(collection: &Collection) -> Result<()> {
    if let [only] = &collection.items[..]
        && only.parts.is_empty()
        && let ItemKind::UnreadArchive(reason) = &only.kind
    {
        bail!(reason.clone());
    }
    Ok(())
}

fn share_out(collections: Vec<Collection>, problems: &Names) -> Owners<'_> {
    let are_classes = are_classes(&collections, problems);
    let is_alone = collections.len() == 1;
    let mut owners = Owners::new(problems);
    for (mut collection, is_class) in zip(collections, are_classes) {
        owners.left_out.append(&mut collection.left_out);
        // Named alone, a folder with nothing to mark is no pupil's but a mistake of the teacher's.
        let is_mistake = is_alone && !collection.items.iter().any(Item::is_work);
        if is_class {
            owners.add_class(collection);
        } else if !is_mistake {
            owners.add_one_pupils_work(collection);
        }
    }
    owners
}

fn are_classes(collections: &[Collection], problems: &Names) -> Vec<bool> {
    let all = collections
        .iter()
        .map(|collection| Contents::of(&collection.items, collection.depth, problems))
        .collect_vec();
    let is_class = |(collection, contents): (&Collection, &Contents)| {
        if collection.is_loose || collection.is_roll {
            true
        } else if all.len() == 1 {
            contents.is_class_alone()
        } else {
            contents.is_class_among(&all)
        }
    };
    zip(collections, &all).map(is_class).collect()
}

fn named(pupils: BTreeMap<Home, Pupil>) -> Vec<Pupil> {
    let homes = pupils.keys().cloned().collect_vec();
    pupils
        .into_iter()
        .map(|(home, pupil)| Pupil {
            name: shortest_own_name(&home, &homes),
            ..pupil
        })
        .collect()
}

/// The last part of a path, or as many parts as tell it from the others.
fn shortest_own_name(home: &[String], homes: &[Home]) -> String {
    let mut endings = (0..home.len()).rev().map(|start| &home[start..]);
    let unique =
        endings.find(|ending| homes.iter().filter(|other| other.ends_with(ending)).count() == 1);
    unique.unwrap_or(home).join("/")
}
