//! What a checked build can find, in any language.

use super::messages::{TOO_MUCH_MEMORY, ZERO_DIVISOR};
use crate::languages::mistake::{Advice, Mistake};

/// One report of a checked build.
pub struct Incident {
    pub line: Option<usize>,
    pub damage: Damage,
}

#[derive(Clone)]
pub enum Damage {
    /// With the array's type, such as `int[3][4]`.
    Index {
        index: i64,
        array: String,
    },
    /// An access beside an array whose index is not known.
    Outside {
        is_write: bool,
        /// Its name, and its size in bytes.
        array: Option<(String, Option<usize>)>,
    },
    OutsideBlock {
        is_write: bool,
    },
    OutOfRange,
    ContainerIndex,
    ContainerMisuse,
    FreedMemory,
    /// With the checker's own words, and whether the type has fewer than 64 bits.
    Overflow {
        words: String,
        is_narrow: bool,
    },
    NoReturn,
    /// With the lines on it, the innermost first, where they are known.
    FullStack(Vec<usize>),
    TooMuchMemory,
    DivisionByZero,
    NullPointer,
    WildAddress,
    /// With what it means, if that is known.
    Aborted(Option<Advice>),
    /// In the checker's own words.
    Other(String),
}

impl Damage {
    /// Whether no program could go on after it.
    pub fn is_fatal(&self) -> bool {
        use Damage::*;
        matches!(
            self,
            NoReturn
                | FullStack(_)
                | TooMuchMemory
                | DivisionByZero
                | NullPointer
                | WildAddress
                | Aborted(_)
        )
    }

    pub fn is_overrun(&self) -> bool {
        self.mistake() == Mistake::OutOfBounds && !self.is_fatal()
    }

    pub fn mistake(&self) -> Mistake {
        use Damage::*;
        match self {
            Index { .. }
            | Outside { .. }
            | OutsideBlock { .. }
            | OutOfRange
            | ContainerIndex
            | ContainerMisuse => Mistake::OutOfBounds,
            FreedMemory | NullPointer | WildAddress => Mistake::BadPointer,
            Overflow { .. } => Mistake::Overflow,
            NoReturn => Mistake::MissingReturn,
            FullStack(_) => Mistake::DeepRecursion,
            TooMuchMemory => Mistake::TooMuchMemory,
            DivisionByZero => Mistake::DivisionByZero,
            Aborted(Some(meaning)) => meaning.mistake,
            Aborted(None) | Other(_) => Mistake::Crash,
        }
    }

    /// What the checker itself said, where our sentence says less.
    pub fn words(&self) -> Option<String> {
        match self {
            Self::Overflow { words, .. } | Self::Other(words) => Some(words.clone()),
            _ => None,
        }
    }

    /// `wide` is the language's integer of 64 bits.
    pub fn describe(&self, wide: &str) -> String {
        match self {
            Self::Index { index, array } if *index < 0 => say!(
                "index {index} is out of bounds for {array}; test for the edge before using the index",
                "数组越界：下标是 {index}，而下标不能是负数。先判断有没有出界，再访问数组。"
            ),
            Self::Index { index, array } => say!(
                "index {index} is out of bounds for {array}; make the array larger, or check where the loop ends",
                "数组越界：下标是 {index}，超出了 {array} 的范围。把数组开大一些，或者检查循环的边界。"
            ),
            Self::Outside { is_write, array } => describe_outside(*is_write, array.as_ref()),
            Self::OutsideBlock { is_write: true } => say!(
                "a write goes outside its block from malloc or new",
                "越界：写到了 malloc 或 new 申请的空间外面。"
            ),
            Self::OutsideBlock { is_write: false } => say!(
                "a read goes outside its block from malloc or new",
                "越界：读到了 malloc 或 new 申请的空间外面。"
            ),
            Self::OutOfRange => say!(
                "an index or a value is out of its range",
                "下标越界，或者数值超出了变量类型的范围。"
            ),
            Self::ContainerIndex => say!(
                "an index is out of bounds for a standard container",
                "vector、string 等容器的下标越界：下标必须小于它的 size()。"
            ),
            Self::ContainerMisuse => say!(
                "a standard container is misused, as by an index out of bounds or taking from an empty one",
                "容器用错了，比如下标越界，或者从空的容器里取元素。"
            ),
            Self::FreedMemory => say!(
                "it uses or frees memory that it does not hold",
                "使用或释放了一块已经释放、或者从未申请过的内存。"
            ),
            Self::Overflow {
                is_narrow: true, ..
            } => say!(
                "an integer overflows; use `{wide}`, for the values that it is computed from too",
                "整数溢出了。改用 `{wide}`，参与运算的变量也要一起改。"
            ),
            Self::Overflow {
                is_narrow: false, ..
            } => say!(
                "an integer overflows: the result does not fit its type",
                "整数溢出了：运算结果超出了这个类型的范围。"
            ),
            Self::NoReturn => say!(
                "this function ends without returning a value; make it void, or return one",
                "这个函数结束时没有返回值。补上 return，或者把它改成 void。"
            ),
            Self::FullStack(_) => say!(
                "the stack is full: a recursion is too deep, or a local array too large",
                "栈溢出：递归太深，或者函数里的数组太大。检查递归的终止条件，大数组要定义在函数外面。"
            ),
            Self::TooMuchMemory => TOO_MUCH_MEMORY.words.to_string(),
            Self::DivisionByZero => ZERO_DIVISOR.words.to_string(),
            Self::NullPointer => say!("it uses a null pointer", "使用了空指针。"),
            Self::WildAddress => say!(
                "it uses an address that is not the program's",
                "访问了不属于程序的内存，常见的原因是下标严重越界或指针用错。"
            ),
            Self::Aborted(Some(meaning)) => meaning.words.to_string(),
            Self::Aborted(None) => say!("the program aborts here", "程序在这里异常中止。"),
            Self::Other(_) => say!(
                "it does something that the language does not allow, so anything may come of it",
                "这里做了语言不允许的操作，结果无法预料。"
            ),
        }
    }
}

fn describe_outside(is_write: bool, array: Option<&(String, Option<usize>)>) -> String {
    let name = match array {
        Some((name, Some(bytes))) => say!(
            " '{name}', which has {bytes} bytes",
            " '{name}'（共 {bytes} 字节）"
        ),
        Some((name, None)) => say!(" '{name}'", " '{name}' "),
        None => String::new(),
    };
    if is_write {
        say!(
            "a write goes outside the array{name}",
            "数组越界：写到了数组{name}的外面。把数组开大一些，或者检查下标。"
        )
    } else {
        say!(
            "a read goes outside the array{name}",
            "数组越界：读到了数组{name}的外面。把数组开大一些，或者检查下标。"
        )
    }
}
