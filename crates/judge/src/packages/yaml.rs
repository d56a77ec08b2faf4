//! YAML of a bounded size, whose values must have the type that is wanted.

use super::amounts;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::collections::HashMap;
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

const DEEPEST: usize = 32;
/// Each alias counts as all that it stands for.
const MOST_VALUES: usize = 100_000;
/// A long text counts as one value for each so many bytes.
const VALUE_BYTES: usize = 256;

fn not_yaml() -> String {
    say!("it is not YAML", "它不符合 YAML 格式")
}

/// Loading copies what each alias stands for, so a few lines could take all memory.
fn ensure_modest(text: &str) -> Result<()> {
    let (mut parser, mut count) = (Parser::new_from_str(text), 0);
    let (mut open, mut anchored) = (Vec::new(), HashMap::new());
    loop {
        match parser.next_token().with_context(not_yaml)?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, count));
                count += 1;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, start)| (anchor, count - start)))
            }
            Event::Scalar(text, _, anchor, _) => {
                let size = 1 + text.len() / VALUE_BYTES;
                anchored.insert(anchor, size);
                count += size;
            }
            Event::Alias(anchor) => count += anchored.get(&anchor).unwrap_or(&1),
            _ => {}
        }
        ensure!(
            open.len() <= DEEPEST,
            say!(
                "it is nested over {DEEPEST} deep",
                "它的嵌套超过了 {DEEPEST} 层"
            )
        );
        ensure!(
            count <= MOST_VALUES,
            say!(
                "with its aliases written out, it has over {MOST_VALUES} values",
                "把别名展开以后，它的内容超过了 {MOST_VALUES} 项"
            )
        );
    }
}

/// Keys and their values.
#[derive(Clone, Default)]
pub struct Settings(Vec<(String, Yaml)>);

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

fn mistyped(key: &str) -> String {
    say!(
        "the value of `{key}` has the wrong form",
        "`{key}` 后面的内容格式不对"
    )
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self> {
        ensure_modest(text)?;
        let documents = YamlLoader::load_from_str(text).with_context(not_yaml)?;
        Self::of(documents.first().unwrap_or(&Yaml::Null)).with_context(|| {
            say!(
                "it must be lines of `key: value`, with a blank after the colon",
                "每一行都要写成 `名字: 值`，冒号要用半角的，后面要有一个空格"
            )
        })
    }

    fn of(value: &Yaml) -> Option<Self> {
        if value.is_null() || value.is_badvalue() {
            return Some(Self::default());
        }
        let mut entries = Vec::new();
        for (key, value) in value.as_hash()? {
            match scalar(key)? {
                // What is merged in gives way to the rest.
                key if key == "<<" => entries.extend(Self::of(value)?.0),
                key => entries.insert(0, (key, value.clone())),
            }
        }
        Some(Self(entries))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().rev().map(|(key, _)| key.as_str())
    }

    fn get(&self, key: &str) -> Option<&Yaml> {
        let (_, value) = self.0.iter().find(|(own, _)| own == key)?;
        Some(value).filter(|value| !value.is_null() && value.as_str() != Some(""))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn read<'a, T>(
        &'a self,
        key: &str,
        convert: impl Fn(&'a Yaml) -> Option<T>,
    ) -> Result<Option<T>> {
        self.get(key)
            .map(|value| convert(value).with_context(|| mistyped(key)))
            .transpose()
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.read(key, scalar)
    }

    pub fn required(&self, key: &str) -> Result<String> {
        self.text(key)?
            .with_context(|| say!("a `{key}` is missing", "少了一个 `{key}`"))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.text(key)?.as_deref().map(amounts::number).transpose()
    }

    pub fn section(&self, key: &str) -> Result<Self> {
        Ok(self.read(key, Self::of)?.unwrap_or_default())
    }

    pub fn sections(&self, key: &str) -> Result<Vec<Self>> {
        Ok(self
            .read(key, |list| list.as_vec()?.iter().map(Self::of).collect())?
            .unwrap_or_default())
    }

    /// A list of texts, or the words of one.
    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        let words = |value: &Yaml| match value.as_vec() {
            Some(list) => list.iter().map(scalar).collect(),
            None => Some(scalar(value)?.split_whitespace().map_into().collect()),
        };
        Ok(self.read(key, words)?.unwrap_or_default())
    }

    /// The keys that are none of these words. It is an error if one looks like a misspelling of one of them.
    pub fn other_keys(&self, known: &str) -> Result<Vec<String>> {
        let others = self
            .keys()
            .filter(|key| !known.split_whitespace().contains(key))
            .collect_vec();
        for (other, meant) in others
            .iter()
            .cartesian_product(known.split_whitespace().collect_vec())
        {
            let (lower, meant_lower) = (other.to_lowercase(), meant.to_lowercase());
            let rest = lower
                .strip_prefix(&meant_lower)
                .map(|rest| rest.trim_start_matches(['_', '-']));
            let is_mistyped = strsim::damerau_levenshtein(&lower, &meant_lower) <= meant.len() / 4
                || rest.is_some_and(|rest| rest == "limit" || rest.starts_with([':', '：']));
            if is_mistyped {
                bail!(say!(
                    "`{other}` is no setting; is it `{meant}`?",
                    "没有 `{other}` 这个设置，是不是想写 `{meant}`？"
                ));
            }
        }
        Ok(others.into_iter().map_into().collect())
    }
}
