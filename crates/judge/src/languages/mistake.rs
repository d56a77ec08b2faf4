//! The types of mistake. An explanation has one, whatever its sentence.
//!
//! `results.json` stores these names, so none may change.

use crate::base::words::{Phrase, phrase};
use serde::{Deserialize, Serialize};

macro_rules! mistakes {
    ($($name:ident: $english:literal, $chinese:literal;)*) => {
        /// What is wrong, whatever the sentence on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Mistake { $(#[doc = $english] $name),* }

        impl Mistake {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn title(self) -> Phrase {
                match self { $(Self::$name => phrase($english, $chinese)),* }
            }
        }
    };
}

mistakes! {
    EmptyFile: "the file is empty", "文件是空的";
    MissingSemicolon: "a semicolon is missing", "漏了分号";
    Unpaired: "brackets, braces or quotes do not come in pairs", "括号或引号没有配对";
    Indentation: "the indentation is wrong", "缩进不对";
    Syntax: "another error of syntax", "其他语法错误";
    UndeclaredName: "a name is not declared", "用了没有定义的名字";
    MissingHeader: "a header is missing", "少了头文件";
    NameClash: "a name clashes with the library's", "名字和标准库冲突";
    WideCharacter: "a full-width character", "用了全角字符";
    WindowsOnly: "something that only Windows has", "用了只有 Windows 才有的写法";
    Outdated: "something that only old compilers take", "用了过时的写法";
    EntryPoint: "main or its class is wrongly declared", "main 函数或主类写得不对";
    FileName: "a file is opened under a wrong name, or in a wrong way", "文件名或打开方式写错了";
    Channel: "the input or the output is looked for in the wrong place", "读写的地方不对（文件还是键盘、屏幕）";
    Reading: "the input is misread", "读入写错了";
    MixedStreams: "two kinds of input or output get in each other's way", "混用了两套输入输出";
    FormatString: "a format of scanf or printf does not fit", "scanf 或 printf 的格式不对";
    ExtraText: "it prints text that the answer lacks", "多输出了内容";
    Layout: "the output is laid out wrongly", "输出格式不对";
    LostOutput: "output is missing", "输出不全，或者没有输出";
    OutOfBounds: "an index is out of bounds", "数组越界";
    Overflow: "an integer overflows", "整数溢出";
    DivisionByZero: "division by zero", "除数是 0";
    UnsetMemory: "a variable is used before it is set", "变量未初始化";
    BadPointer: "it uses memory that it does not hold", "指针或内存用错了";
    DeepRecursion: "the stack is full", "栈溢出";
    TooMuchMemory: "it takes too much memory", "内存用得太多";
    MissingReturn: "a function returns no value", "函数漏写了 return";
    ExitStatus: "the exit status is not 0", "返回值不是 0";
    Crash: "it stops with another error", "其他运行错误";
    NeverEnds: "it does not end in time", "程序没有按时结束";
    Suspect: "code that the compiler finds suspect", "编译器觉得可疑的写法";
    Miscount: "it counts the wrong cells", "数错了格子";
    WrongValues: "it prints other values in place of the right ones", "输出的数值不对";
    SpecialCase: "it fails on one kind of input", "某一类数据没有处理好";
    SameOutput: "it prints the same whatever the input", "不管输入是什么，输出都一样";
    TooSlow: "it is too slow, and right where it ends", "超时，能运行完的都对";
    Remainder: "a remainder is negative, or is divided", "取模写错了（出现负数，或者取模后又做除法）";
    Unknown: "no cause was found", "没有找到错因";
    LargeCases: "it fails only on large cases", "只有大数据出错";
    None: "no mistake of the solution's", "不是代码的问题";
}

/// What a table says about a mistake. `{}` stands for its subject.
#[derive(Clone, Copy)]
pub struct Advice {
    pub mistake: Mistake,
    pub words: Phrase,
}

pub const fn advice(mistake: Mistake, english: &'static str, chinese: &'static str) -> Advice {
    Advice {
        mistake,
        words: phrase(english, chinese),
    }
}
