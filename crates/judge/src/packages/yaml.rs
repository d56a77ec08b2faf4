//! YAML of a bounded size, whose values must have the type that is wanted. An error names its line.

use super::amounts;
use super::refusals::not_followed;
use anyhow::{Context, Result, anyhow, bail};
use itertools::{Itertools, chain};
use std::collections::HashMap;
use yaml_rust2::Event;
use yaml_rust2::parser::Parser;
use yaml_rust2::scanner::TScalarStyle;

const DEEPEST: usize = 32;
/// Each alias counts as all that it stands for.
const MOST_VALUES: usize = 100_000;
/// A long text counts as one value for each so many bytes.
const VALUE_BYTES: usize = 256;

#[derive(Clone)]
enum Node {
    Nothing,
    /// As it was typed, so that `007` stays a name.
    Text(String),
    List(Vec<Node>),
    Map(Mapping),
}

#[derive(Clone)]
struct Field {
    key: String,
    line: usize,
    value: Node,
}

/// Keys and their values. Of two like keys the later counts.
#[derive(Clone, Default)]
pub struct Mapping(Vec<Field>);

struct Loader<'a> {
    parser: Parser<std::str::Chars<'a>>,
    count: usize,
    /// Each with what it counts for.
    anchored: HashMap<usize, (Node, usize)>,
}

pub fn at_line(line: usize) -> String {
    say!("line {line}", "第 {line} 行")
}

fn not_yaml(line: usize) -> anyhow::Error {
    let fault = say!(
        "it is not YAML; look at the indentation, and that commas and brackets are not full-width",
        "它不符合 YAML 格式。看看缩进对不对，逗号和括号是不是半角的"
    );
    anyhow!(fault).context(at_line(line))
}

fn not_settings(line: usize) -> anyhow::Error {
    let lack = say!(
        "it must be lines of `key: value`, with a blank after the colon",
        "每一行都要写成 `名字: 值`，冒号要用半角的，后面要有一个空格"
    );
    anyhow!(lack).context(at_line(line))
}

impl Loader<'_> {
    /// With its line. `None` at the end of a list, a map or the text.
    fn next(&mut self, depth: usize) -> Result<Option<(Node, usize)>> {
        require!(
            depth <= DEEPEST,
            "it is nested over {DEEPEST} deep",
            "它的嵌套超过了 {DEEPEST} 层"
        );
        let token = self.parser.next_token();
        let (event, place) = token.map_err(|error| not_yaml(error.marker().line()))?;
        let before = self.count;
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart | Event::Nothing => return self.next(depth),
            Event::StreamEnd | Event::DocumentEnd | Event::SequenceEnd | Event::MappingEnd => {
                return Ok(None);
            }
            Event::Alias(anchor) => {
                let anchored = self.anchored.get(&anchor).cloned();
                let (value, count) = anchored.ok_or_else(|| not_yaml(place.line()))?;
                self.count += count;
                (value, 0)
            }
            Event::Scalar(text, style, anchor, _) => {
                self.count += text.len() / VALUE_BYTES;
                let is_null = text.is_empty()
                    || style == TScalarStyle::Plain && ["~", "null"].contains(&text.as_str());
                if is_null {
                    (Node::Nothing, anchor)
                } else {
                    (Node::Text(text), anchor)
                }
            }
            Event::SequenceStart(anchor, _) => {
                let values = self.contents(depth)?.into_iter().map(|(value, _)| value);
                (Node::List(values.collect()), anchor)
            }
            Event::MappingStart(anchor, _) => {
                (Node::Map(Mapping::of(self.contents(depth)?)?), anchor)
            }
        };
        self.count += 1;
        require!(
            self.count <= MOST_VALUES,
            "with its aliases written out, it has over {MOST_VALUES} values",
            "把别名展开以后，它的内容超过了 {MOST_VALUES} 项"
        );
        if anchor > 0 {
            self.anchored
                .insert(anchor, (value.clone(), self.count - before));
        }
        Ok(Some((value, place.line())))
    }

    /// Call this after the first document's value.
    fn ensure_nothing_follows(&mut self) -> Result<()> {
        loop {
            let (event, place) = match self.parser.peek() {
                Ok((event, place)) => (event.clone(), *place),
                Err(error) => return Err(not_yaml(error.marker().line())),
            };
            if event == Event::StreamEnd {
                return Ok(());
            }
            if !matches!(self.next(0)?, None | Some((Node::Nothing, _))) {
                let fault = say!(
                    "a second document starts here; take out the `---` or `...`",
                    "从这里开始是另一个文档了，请删掉 `---` 或 `...` 那一行"
                );
                return Err(anyhow!(fault).context(at_line(place.line())));
            }
        }
    }

    fn contents(&mut self, depth: usize) -> Result<Vec<(Node, usize)>> {
        std::iter::from_fn(|| self.next(depth + 1).transpose()).collect()
    }
}

impl Node {
    fn text(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    fn settings(&self) -> Option<Mapping> {
        match self {
            Self::Map(settings) => Some(settings.clone()),
            Self::Nothing => Some(Mapping::default()),
            _ => None,
        }
    }

    fn list<T>(&self, convert: impl Fn(&Self) -> Option<T>) -> Option<Vec<T>> {
        match self {
            Self::List(values) => values.iter().map(convert).collect(),
            _ => None,
        }
    }
}

/// The one of these that a word seems to be a misspelling of.
pub fn likely<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distance = |meant: &&str| {
        let meant = meant.to_lowercase();
        let rest = word.strip_prefix(&meant).unwrap_or_default();
        match rest.trim_start_matches(['_', '-']) {
            rest if rest == "limit" || rest.starts_with([':', '：']) => 0,
            _ => strsim::damerau_levenshtein(&word, &meant),
        }
    };
    known
        .into_iter()
        .filter(|meant| distance(meant) <= (meant.chars().count() / 4).clamp(1, 2))
        .min_by_key(distance)
}

impl Mapping {
    pub fn parse(text: &str) -> Result<Self> {
        let mut loader = Loader {
            parser: Parser::new_from_str(text),
            count: 0,
            anchored: HashMap::new(),
        };
        let (value, line) = loader.next(0)?.unwrap_or((Node::Nothing, 1));
        let settings = value.settings().ok_or_else(|| not_settings(line))?;
        loader.ensure_nothing_follows()?;
        Ok(settings)
    }

    fn of(keys_and_values: Vec<(Node, usize)>) -> Result<Self> {
        let mut fields = Vec::new();
        for ((key, line), (value, _)) in keys_and_values.into_iter().tuples() {
            match (key.text().ok_or_else(|| not_settings(line))?, value) {
                // What is merged in gives way to the rest.
                (key, Node::Map(merged)) if key == "<<" => fields = [merged.0, fields].concat(),
                (key, value) => fields.push(Field { key, line, value }),
            }
        }
        Ok(Self(fields))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|field| field.key.as_str())
    }

    /// For the context of an error about this key.
    pub fn place_of(&self, key: &str) -> String {
        let field = self.0.iter().rfind(|field| field.key == key);
        at_line(field.or(self.0.first()).map_or(1, |field| field.line))
    }

    /// At this key's line.
    pub fn error(&self, key: &str, fault: String) -> anyhow::Error {
        anyhow!(fault).context(self.place_of(key))
    }

    fn get(&self, key: &str) -> Option<&Node> {
        let field = self.0.iter().rfind(|field| field.key == key)?;
        Some(&field.value).filter(|value| !matches!(value, Node::Nothing))
    }

    /// As `has`, but of each place where the key stands, and `{}` is nothing.
    pub fn has_any(&self, key: &str) -> bool {
        let mut fields = self.0.iter().filter(|field| field.key == key);
        fields.any(|field| {
            field
                .value
                .settings()
                .is_none_or(|within| !within.0.is_empty())
        })
    }

    pub fn is_list(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Node::List(_)))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn read<T>(&self, key: &str, convert: impl Fn(&Node) -> Option<T>) -> Result<Option<T>> {
        let mistyped = say!(
            "the value of `{key}` has the wrong form",
            "`{key}` 后面的内容格式不对"
        );
        let read = |value: &Node| convert(value).ok_or_else(|| self.error(key, mistyped));
        self.get(key).map(read).transpose()
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.read(key, Node::text)
    }

    /// What `convert` makes of the text, if there is any.
    pub fn parsed<T>(&self, key: &str, convert: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.text(key)?
            .map(|text| convert(&text).with_context(|| self.place_of(key)))
            .transpose()
    }

    pub fn missing(&self, key: &str) -> anyhow::Error {
        self.error(key, say!("a `{key}` is missing", "少了一个 `{key}`"))
    }

    pub fn required(&self, key: &str) -> Result<String> {
        self.text(key)?.ok_or_else(|| self.missing(key))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.parsed(key, amounts::number)
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.parsed(key, |text| {
            text.to_lowercase().parse().ok().with_context(|| {
                say!(
                    "`{key}` is true or false",
                    "`{key}` 后面只能写 true 或 false"
                )
            })
        })
    }

    pub fn section(&self, key: &str) -> Result<Self> {
        Ok(self.read(key, Node::settings)?.unwrap_or_default())
    }

    pub fn sections(&self, key: &str) -> Result<Vec<Self>> {
        let sections = self.read(key, |list| list.list(Node::settings))?;
        Ok(sections.unwrap_or_default())
    }

    /// A list of texts, or the words of one.
    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        let words = |value: &Node| {
            value
                .list(Node::text)
                .or_else(|| Some(value.text()?.split_whitespace().map_into().collect()))
        };
        Ok(self.read(key, words)?.unwrap_or_default())
    }

    /// It is an error if a key is none that is `followed`, and none that is `harmless` to a verdict.
    pub fn ensure_only(&self, followed: &str, harmless: &str) -> Result<()> {
        let known = || chain(followed.split_whitespace(), harmless.split_whitespace());
        if let Some(other) = self.keys().find(|key| !known().contains(key)) {
            let error = match likely(other, known()) {
                Some(meant) => anyhow!(say!(
                    "`{other}` is no setting; is it `{meant}`?",
                    "没有 `{other}` 这个设置，是不是想写 `{meant}`？"
                )),
                None => not_followed(other),
            };
            bail!(error.context(self.place_of(other)));
        }
        Ok(())
    }
}
