//! Finds the remainders in C and C++ that may be negative or are divided, and writes them soundly.

use super::rewrites::edited;
use super::token::Token;
use super::tokens::tokens;
use crate::languages::Language;
use itertools::Itertools;
use std::collections::HashMap;
use std::ops::Range;

/// By Euclid's algorithm. It needs no header, so it may stand anywhere.
const INVERSE: &str = "static long long inverse_modulo(long long a, long long m) { \
    long long b = m, x = 1, y = 0; a = (a % m + m) % m; \
    while (b) { long long q = a / b, t = a - q * b; a = b; b = t; t = x - q * y; x = y; y = t; } \
    return (x % m + m) % m; }";
const TYPE_WORDS: [&str; 7] = ["int", "long", "unsigned", "ll", "LL", "int64_t", "__int128"];
const KEYWORDS: [&str; 6] = ["if", "while", "for", "return", "else", "do"];
/// A smaller number after `%` takes a digit or a parity, and is no modulus.
const LEAST_MODULUS: u64 = 100;

/// One place that may need mending.
pub struct Remainder {
    pub line: usize,
    pub modulus: String,
    edits: Vec<(Range<usize>, String)>,
}

/// The source with each of these mended.
pub fn mended(source: &str, suspects: &[&Remainder]) -> Option<String> {
    let text = edited(
        source,
        suspects
            .iter()
            .flat_map(|remainder| remainder.edits.clone()),
    )?;
    let declaration = "static long long inverse_modulo(long long, long long);";
    if !text.contains("inverse_modulo") {
        return Some(text);
    }
    // After the first line, so that a precompiled header still comes first and no line moves.
    let (first, rest) = text.split_once('\n')?;
    Some(if first.trim_start().starts_with("#include") {
        format!("{first}\n{declaration}\n#line 2\n{rest}\n{INVERSE}\n")
    } else {
        format!("{declaration}\n#line 1\n{text}\n{INVERSE}\n")
    })
}

struct Expressions<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
}

/// An operator with its operands, by the indices of tokens.
struct Operation {
    left: Range<usize>,
    /// With its `=`, if it assigns.
    sign: Range<usize>,
    right: Range<usize>,
}

/// Each `%` or `%=` that comes soon after a subtraction.
pub fn after_subtraction(source: &str, language: Language) -> Vec<Remainder> {
    let code = Expressions::of(source, language);
    let remainder = |operation: Operation| {
        let modulus = code.modulus(&operation)?;
        let left = code.spelling(&operation.left);
        let edits = match operation.sign.len() {
            1 => vec![
                code.before(&operation.left, "((".to_owned()),
                code.after(&operation.right, format!(" + {modulus}) % {modulus})")),
            ],
            _ => vec![code.after(
                &operation.right,
                format!(", {left} = ({left} + {modulus}) % {modulus}"),
            )],
        };
        code.follows_subtraction(operation.sign.start)
            .then(|| code.remainder(&operation, modulus, edits))
    };
    code.operations("%").filter_map(remainder).collect()
}

/// Each `/` or `/=` of something that was taken modulo a number.
pub fn divided(source: &str, language: Language) -> Vec<Remainder> {
    let code = Expressions::of(source, language);
    let remainders = code
        .operations("%")
        .filter_map(|operation| Some((operation.sign.start, code.modulus(&operation)?)));
    let remainders = remainders.collect_vec();
    let variables: HashMap<&str, &str> = remainders
        .iter()
        .filter_map(|&(at, modulus)| Some((code.assigned_variable(at)?, modulus)))
        .collect();
    let remainder = |operation: Operation| {
        let within = remainders
            .iter()
            .find(|(at, _)| operation.left.contains(at));
        let of_variable = || {
            operation
                .left
                .clone()
                .find_map(|at| variables.get(code.text(at)))
        };
        let modulus = *within.map(|(_, modulus)| modulus).or_else(of_variable)?;
        let times = format!(") % {modulus} + {modulus}) % {modulus} * inverse_modulo(");
        let mut edits = vec![code.after(&operation.right, format!(", {modulus}) % {modulus}"))];
        if operation.sign.len() == 1 {
            edits.push(code.before(&operation.left, "((".to_owned()));
            edits.push((code.bytes(&operation.sign), times));
        } else {
            let left = code.spelling(&operation.left);
            edits.push((code.bytes(&operation.sign), format!("= (({left}{times}")));
        }
        Some(code.remainder(&operation, modulus, edits))
    };
    code.operations("/").filter_map(remainder).collect()
}

fn is_word(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
        && !KEYWORDS.contains(&text)
}

impl<'a> Expressions<'a> {
    fn of(source: &'a str, language: Language) -> Self {
        let tokens = if language.is_c_or_cpp() {
            tokens(source, language)
        } else {
            Vec::new()
        };
        Self { source, tokens }
    }

    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn text_before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].range.start..self.tokens[tokens.end - 1].range.end
    }

    fn spelling(&self, tokens: &Range<usize>) -> &'a str {
        &self.source[self.bytes(tokens)]
    }

    fn before(&self, tokens: &Range<usize>, text: String) -> (Range<usize>, String) {
        let start = self.bytes(tokens).start;
        (start..start, text)
    }

    fn after(&self, tokens: &Range<usize>, text: String) -> (Range<usize>, String) {
        let end = self.bytes(tokens).end;
        (end..end, text)
    }

    fn remainder(
        &self,
        operation: &Operation,
        modulus: &str,
        edits: Vec<(Range<usize>, String)>,
    ) -> Remainder {
        Remainder {
            line: self.tokens[operation.sign.start].line,
            modulus: modulus.to_owned(),
            edits,
        }
    }

    fn operations(&self, sign: &str) -> impl Iterator<Item = Operation> {
        let signs = self
            .tokens
            .iter()
            .positions(move |token| token.text == sign && token.is_live());
        signs.filter_map(|at| {
            let assigns = self.text(at + 1) == "=";
            let start = if assigns {
                self.operand_start(at)?
            } else {
                self.product_start(at)?
            };
            let sign = at..at + 1 + usize::from(assigns);
            let right = sign.end..self.operand_end(sign.end)?;
            let is_whole = !assigns || [";", ",", ")"].contains(&self.text(right.end));
            is_whole.then_some(Operation {
                left: start..at,
                sign,
                right,
            })
        })
    }

    fn modulus(&self, operation: &Operation) -> Option<&'a str> {
        let modulus = self.spelling(&operation.right);
        let is_small = modulus
            .parse()
            .is_ok_and(|number: u64| number < LEAST_MODULUS);
        (!is_small).then_some(modulus)
    }

    /// The index of the bracket that pairs with the first of these.
    fn partner(&self, indices: impl Iterator<Item = usize>) -> Option<usize> {
        let mut depth = 0;
        for at in indices {
            match self.text(at) {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Some(at);
            }
        }
        None
    }

    /// Of a name, a number or a bracket, with any indices, arguments and members.
    fn operand_end(&self, start: usize) -> Option<usize> {
        let mut end = start + usize::from(is_word(self.text(start)));
        loop {
            match self.text(end) {
                "(" | "[" => end = self.partner(end..self.tokens.len())? + 1,
                "." => end += 2,
                _ => return Some(end).filter(|&end| start < end && end <= self.tokens.len()),
            }
        }
    }

    /// Of the same, or of a cast of it, that ends before this index.
    fn operand_start(&self, end: usize) -> Option<usize> {
        let mut start = end;
        while [")", "]"].contains(&self.text_before(start)) {
            start = self.partner((0..start).rev())?;
            if self.text(start) == "(" {
                break;
            }
        }
        start -= usize::from(is_word(self.text_before(start)));
        match self.text_before(start) {
            _ if start == end => None,
            "." => self.operand_start(start - 1),
            ">" if self.text_before(start - 1) == "-" => self.operand_start(start - 2),
            ")" if TYPE_WORDS.contains(&self.text_before(start - 1)) => {
                self.partner((0..start).rev())
            }
            _ => Some(start),
        }
    }

    /// Of the products, quotients and remainders in a row that end before this index.
    fn product_start(&self, end: usize) -> Option<usize> {
        let start = self.operand_start(end)?;
        match self.text_before(start) {
            "*" | "/" | "%" => self.product_start(start - 1),
            _ => Some(start),
        }
    }

    fn statement_start(&self, at: usize) -> usize {
        let last_end = (0..at).rfind(|&index| [";", "{", "}"].contains(&self.text(index)));
        last_end.map_or(0, |index| index + 1)
    }

    /// In this statement or in the one before it. One within an index does not count.
    fn follows_subtraction(&self, at: usize) -> bool {
        let start = self.statement_start(self.statement_start(at).saturating_sub(1));
        let mut index = start;
        while index < at {
            match [
                self.text_before(index),
                self.text(index),
                self.text(index + 1),
            ] {
                [_, "[", _] => index = self.partner(index..at).unwrap_or(index),
                [before, "-", after] if before != "-" && after != "-" && after != ">" => {
                    return true;
                }
                _ => {}
            }
            index += 1;
        }
        false
    }

    /// The name of what the remainder at this index is stored in.
    fn assigned_variable(&self, at: usize) -> Option<&'a str> {
        let is_assignment = |&index: &usize| {
            let is_comparison = ["=", "<", ">", "!"].contains(&self.text_before(index))
                || self.text(index + 1) == "=";
            self.text(index) == "=" && !is_comparison
        };
        let equals = (self.statement_start(at)..=at + 1).rfind(is_assignment)?;
        let is_compound = ["+", "-", "*", "%"].contains(&self.text_before(equals));
        Some(self.text(self.operand_start(equals - usize::from(is_compound))?))
    }
}

#[cfg(test)]
mod tests {
    use super::Remainder;
    use crate::languages::Language::{self, Cpp};
    use itertools::Itertools;

    fn mended(find: fn(&str, Language) -> Vec<Remainder>, code: &str) -> Option<String> {
        let source = format!("int main() {{\n{code}\n}}");
        let suspects = find(&source, Cpp);
        let text = super::mended(&source, &suspects.iter().collect_vec())?;
        Some(text.split_once("main() {\n")?.1.lines().next()?.to_owned())
    }

    #[test]
    fn a_remainder_after_a_subtraction_is_made_positive() {
        for (code, sound) in [
            (
                "x = 1 + (a - b) % M;",
                Some("x = 1 + (((a - b) % M + M) % M);"),
            ),
            (
                "x = (ll)f[i].v * g(a - 1) % M;",
                Some("x = (((ll)f[i].v * g(a - 1) % M + M) % M);"),
            ),
            (
                "f[i] -= b; if (c) f[i] %= M;",
                Some("f[i] -= b; if (c) f[i] %= M, f[i] = (f[i] + M) % M;"),
            ),
            ("x = (f[i - 1] + b--) % M;", None),
            ("x = (a - b) % 2;", None),
        ] {
            assert_eq!(mended(super::after_subtraction, code).as_deref(), sound);
        }
    }

    #[test]
    fn a_remainder_is_multiplied_by_the_inverse() {
        for (code, sound) in [
            (
                "p = p * 5 % M; h = (p - 1) / 2;",
                Some("p = p * 5 % M; h = (((p - 1) ) % M + M) % M * inverse_modulo( 2, M) % M;"),
            ),
            (
                "p %= M; p /= n;",
                Some("p %= M; p = ((p) % M + M) % M * inverse_modulo( n, M) % M;"),
            ),
            ("p %= M; h = n / 2;", None),
            ("d = x % 10; x = d / 10;", None),
        ] {
            assert_eq!(mended(super::divided, code).as_deref(), sound);
        }
    }
}
