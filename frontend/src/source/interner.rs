//! One number for each distinct spelling. The lexer's fixed vocabulary takes the lowest numbers, in its order.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::lex;
use crate::token::Symbol;

const EXPECTED_SYMBOLS: usize = 1700;

pub(super) struct Interner {
    table: HashTable<Symbol>,
    spellings: Spellings,
}

/// All spellings end to end. Symbol `n` runs from `bounds[n]` to `bounds[n + 1]`.
struct Spellings {
    text: String,
    bounds: Vec<u32>,
}

impl Spellings {
    #[inline]
    fn range(&self, symbol: Symbol) -> std::ops::Range<usize> {
        let index = symbol.0 as usize;
        self.bounds[index] as usize..self.bounds[index + 1] as usize
    }

    #[inline]
    fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.text.as_bytes()[self.range(symbol)]
    }
}

#[inline]
fn hash(spelling: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(spelling);
    hasher.finish()
}

impl Default for Interner {
    fn default() -> Self {
        let spellings = Spellings { text: String::with_capacity(EXPECTED_SYMBOLS * 16), bounds: vec![0] };
        let mut interner = Self { table: HashTable::with_capacity(EXPECTED_SYMBOLS), spellings };
        for spelling in lex::vocabulary() {
            interner.intern(spelling.as_bytes());
        }
        interner
    }
}

impl Interner {
    /// Takes bytes so that only a new spelling pays for the conversion to text.
    #[inline]
    pub fn intern(&mut self, spelling: &[u8]) -> Symbol {
        let key = hash(spelling);
        match self.table.find(key, |&symbol| self.spellings.bytes(symbol) == spelling) {
            Some(&symbol) => symbol,
            None => self.insert(key, spelling),
        }
    }

    fn insert(&mut self, key: u64, spelling: &[u8]) -> Symbol {
        let spellings = &mut self.spellings;
        let symbol = Symbol(spellings.bounds.len() as u32 - 1);
        spellings.text.push_str(&String::from_utf8_lossy(spelling));
        spellings.bounds.push(spellings.text.len() as u32);
        self.table.insert_unique(key, symbol, |&symbol| hash(spellings.bytes(symbol)));
        symbol
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.spellings.text[self.spellings.range(symbol)]
    }
}
