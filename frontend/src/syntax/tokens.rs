//! A range of tokens, which is also the parser's cursor, and the ways to cross it without parsing.

use crate::token::{Keyword, Span, Symbol, Token, TokenKind as T};

#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    all: &'a [Token],
    at: u32,
    end: u32,
}

impl std::fmt::Debug for Tokens<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Tokens({}..{})", self.at, self.end)
    }
}

impl<'a> Tokens<'a> {
    pub fn new(all: &'a [Token]) -> Self {
        Self { all, at: 0, end: all.len() as u32 }
    }

    pub fn as_slice(&self) -> &'a [Token] {
        &self.all[self.at as usize..self.end as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.at == self.end
    }

    /// How far the cursor is into the tokens that it was first made from.
    pub fn offset(&self) -> u32 {
        self.at
    }

    /// The next token. At the end it is [`T::End`], placed at whatever closes the range.
    pub fn peek(&self) -> Token {
        if self.at < self.end {
            return self.all[self.at as usize];
        }
        let pos = self.all.get(self.end as usize).or(self.all.last()).map(|token| token.pos).unwrap_or_default();
        Token::new(T::End, Symbol(0), pos)
    }

    /// The kind of the token `ahead` places after the next one.
    pub fn kind_at(&self, ahead: u32) -> T {
        if self.at + ahead < self.end { self.all[(self.at + ahead) as usize].kind } else { T::End }
    }

    pub fn kind(&self) -> T {
        self.kind_at(0)
    }

    pub fn is(&self, keyword: Keyword) -> bool {
        self.kind() == T::Keyword(keyword)
    }

    pub fn bump(&mut self) -> Token {
        let token = self.peek();
        self.at = self.end.min(self.at + 1);
        token
    }

    pub fn eat(&mut self, kind: T) -> bool {
        let found = self.kind() == kind && !self.is_empty();
        self.at += u32::from(found);
        found
    }

    pub fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        self.eat(T::Keyword(keyword))
    }

    /// The token before the cursor, or at the very start the next one.
    pub fn previous(&self) -> Token {
        self.at.checked_sub(1).map_or_else(|| self.peek(), |index| self.all[index as usize])
    }

    /// Goes back until the token before the cursor is of this kind.
    pub fn rewind_to_after(&mut self, kind: T) {
        while self.at > 0 && self.previous().kind != kind {
            self.at -= 1;
        }
    }

    /// The tokens from here up to a later cursor.
    pub fn until(&self, later: Tokens<'a>) -> Tokens<'a> {
        Tokens { end: later.at.max(self.at), ..*self }
    }

    pub fn span(&self) -> Span {
        let first = self.peek().pos;
        Span { first, last: self.as_slice().last().map_or(first, |token| token.pos) }
    }

    /// Crosses the bracket here and gives what it holds, or stays and gives `None` if it is never closed.
    pub fn group(&mut self) -> Option<Tokens<'a>> {
        if is_opening(self.kind()) { self.cross_pair() } else { None }
    }

    fn cross_pair(&mut self) -> Option<Tokens<'a>> {
        let close = Some(self.at + self.peek().reach).filter(|&close| self.at < close && close < self.end)?;
        let inside = Tokens { all: self.all, at: self.at + 1, end: close };
        self.at = close + 1;
        Some(inside)
    }

    /// Crosses one token, or a whole bracket. One that is never closed takes the rest of its statement.
    pub fn skip(&mut self) {
        if !is_opening(self.kind()) {
            self.bump();
        } else if self.group().is_none() {
            let is_brace = self.kind() == T::LBrace;
            while !self.is_empty() && (is_brace || self.kind() != T::Semi) {
                self.bump();
            }
        }
    }

    /// Crosses the `<` here and its `>`, if they could hold template arguments.
    pub fn skip_angles(&mut self) -> bool {
        self.kind() == T::Less && self.cross_pair().is_some()
    }

    /// Crosses an expression or type up to the first of `stops` outside brackets and template arguments.
    pub fn take_until(&mut self, stops: &[T]) -> Tokens<'a> {
        let start = *self;
        while !stops.contains(&self.kind()) && !matches!(self.kind(), T::RParen | T::RBracket | T::RBrace | T::End) {
            let after_name = matches!(self.previous().kind, T::Ident | T::Keyword(_));
            if !(after_name && self.skip_angles()) {
                self.skip();
            }
        }
        start.until(*self)
    }

    /// Crosses one declaration or simple statement: to its `;`, or to the end of its function body.
    pub fn skip_declaration(&mut self) {
        let mut needs_semicolon = false;
        let mut in_header = false;
        loop {
            match self.kind() {
                T::End => return,
                T::Semi => return self.skip(),
                T::Keyword(Keyword::Template) => in_header = true,
                T::Greater if in_header => needs_semicolon = false,
                T::Keyword(Keyword::Attribute | Keyword::Alignas) if self.kind_at(1) == T::LParen => self.skip(),
                T::Keyword(Keyword::Operator) => self.skip(),
                T::Keyword(Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum | Keyword::Return)
                | T::Eq => {
                    needs_semicolon = true;
                }
                T::LBrace => {
                    let after_parameters = self.previous().kind == T::RParen;
                    self.skip();
                    let declarator_follows = needs_semicolon && !after_parameters;
                    if !declarator_follows && !self.continues_after_brace() {
                        return;
                    }
                    continue;
                }
                _ => {}
            }
            self.skip();
        }
    }

    fn continues_after_brace(&self) -> bool {
        let starts_something = matches!(
            self.kind(),
            T::Ident | T::Keyword(_) | T::PragmaUnroll | T::Tilde | T::ColonColon | T::LBracket | T::RBrace | T::End
        );
        !starts_something
    }

    /// Crosses one statement, however deeply it nests.
    pub fn skip_statement(&mut self) {
        // The `if`s that an `else` may still follow, and the `do`s that await their `while`.
        let mut open = Vec::new();
        loop {
            self.skip_statement_heads(&mut open);
            match self.kind() {
                T::LBrace => self.skip(),
                T::Keyword(Keyword::Try) => self.skip_try(),
                _ => self.skip_past_semicolon(),
            }
            loop {
                match open.pop() {
                    None => return,
                    Some(Keyword::Do) => self.skip_past_semicolon(),
                    Some(_) if self.eat_keyword(Keyword::Else) => break,
                    Some(_) => {}
                }
            }
        }
    }

    fn skip_statement_heads(&mut self, open: &mut Vec<Keyword>) {
        loop {
            match self.kind() {
                T::Keyword(keyword @ (Keyword::If | Keyword::Do)) => open.push(keyword),
                T::Keyword(Keyword::For | Keyword::While | Keyword::Switch) | T::PragmaUnroll => {}
                T::Keyword(Keyword::Case | Keyword::Default) => drop(self.take_until(&[T::Colon, T::Semi])),
                T::Ident if self.kind_at(1) == T::Colon => self.skip(),
                T::LBracket if self.kind_at(1) == T::LBracket => {
                    self.skip();
                    continue;
                }
                _ => return,
            }
            if !matches!(self.bump().kind, T::Colon | T::Keyword(Keyword::Do)) {
                self.eat_keyword(Keyword::Constexpr);
                if self.kind() == T::LParen {
                    self.skip();
                }
            }
        }
    }

    fn skip_try(&mut self) {
        self.skip();
        self.skip();
        while self.eat_keyword(Keyword::Catch) {
            self.skip();
            self.skip();
        }
    }

    fn skip_past_semicolon(&mut self) {
        while !self.eat(T::Semi) && !self.is_empty() && self.kind() != T::RBrace {
            self.skip();
        }
    }
}

fn is_opening(kind: T) -> bool {
    matches!(kind, T::LParen | T::LBracket | T::LBrace)
}

/// Sets each token's [`Token::reach`], so that crossing a bracket costs the same whatever it holds.
///
/// Each kind of bracket is paired by itself, so that one unclosed parenthesis does not unpair the braces around it.
pub(crate) fn with_brackets_paired(mut tokens: Vec<Token>) -> Vec<Token> {
    let mut open: [Vec<usize>; 3] = Default::default();
    // Each `<` that may yet be closed, with how many brackets are around it.
    let (mut angles, mut depth) = (Vec::new(), 0usize);
    for index in 0..tokens.len() {
        let kind = tokens[index].kind;
        let slot = match kind {
            T::LParen | T::RParen => 0,
            T::LBracket | T::RBracket => 1,
            _ => 2,
        };
        let opener = match kind {
            T::LParen | T::LBracket | T::LBrace => {
                open[slot].push(index);
                depth += 1;
                None
            }
            T::RParen | T::RBracket | T::RBrace => {
                while angles.pop_if(|(_, around)| *around == depth).is_some() {}
                depth = depth.saturating_sub(1);
                open[slot].pop()
            }
            T::Less => {
                angles.push((index, depth));
                None
            }
            T::Greater | T::ShrHalf => angles.pop_if(|(_, around)| *around == depth).map(|(less, _)| less),
            T::Semi | T::Eq => {
                while angles.pop_if(|(_, around)| *around == depth).is_some() {}
                None
            }
            _ => None,
        };
        if let Some(opener) = opener {
            tokens[opener].reach = (index - opener) as u32;
        }
    }
    tokens
}
