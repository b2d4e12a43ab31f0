//! A script's text as words and symbols, for advice on a script that may not even parse.

use rhai::Token;

use super::engine::parser;

/// One word, literal or symbol.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub text: &'a str,
    /// The line and the column where it starts, both from 1.
    pub place: (usize, usize),
    /// The byte where it starts.
    pub offset: usize,
}

impl Lexeme<'_> {
    /// Whether it can name a variable or a function.
    pub fn is_name(&self) -> bool {
        rhai::is_valid_function_name(self.text)
    }

    /// The place just after it.
    pub fn end(&self) -> (usize, usize) {
        let (line, column) = self.place;
        match self.text.rsplit_once('\n') {
            Some((_, last)) => (line + self.text.matches('\n').count(), last.chars().count() + 1),
            None => (line, column + self.text.chars().count()),
        }
    }

    /// The bracket that closes it, if it opens one.
    pub fn closer(&self) -> Option<&'static str> {
        match self.text {
            "(" => Some(")"),
            "[" | "?[" => Some("]"),
            "{" | "#{" => Some("}"),
            _ => None,
        }
    }

    pub fn is_closer(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

/// All of a script but its comments.
pub fn lexemes(text: &str) -> Vec<Lexeme<'_>> {
    let (engine, inputs) = (parser(), [text]);
    let (mut tokens, control) = engine.lex(&inputs);
    tokens.state.include_comments = true;
    // For each open brace, whether it is that of a `${` in a string.
    let (mut braces, mut is_interpolating) = (Vec::new(), false);
    let mut starts = Vec::new();
    for (token, position) in tokens.take_while(|(token, _)| *token != Token::EOF).take(text.len()) {
        match token {
            Token::LeftBrace | Token::MapStart => braces.push(is_interpolating),
            Token::RightBrace => control.borrow_mut().is_within_text = braces.pop() == Some(true),
            _ => {}
        }
        is_interpolating = matches!(token, Token::InterpolatedString(_));
        let place = (position.line().unwrap_or(1), position.position().unwrap_or(1));
        starts.push((place, matches!(token, Token::Comment(_))));
    }

    // Rhai tells only where a token starts, so each runs to the start of the next.
    let (mut characters, mut here) = (text.char_indices().peekable(), (1, 1));
    let mut offset_of = |place| {
        while let Some((_, character)) = characters.next_if(|_| here < place) {
            here = if character == '\n' { (here.0 + 1, 1) } else { (here.0, here.1 + 1) };
        }
        characters.peek().map_or(text.len(), |(offset, _)| *offset)
    };
    let mut offsets: Vec<_> = starts.iter().map(|(place, _)| offset_of(*place)).collect();
    offsets.push(text.len());
    let all = starts.iter().zip(offsets.windows(2)).filter(|((_, is_comment), _)| !is_comment);
    all.map(|(&(place, _), span)| Lexeme {
        text: text[span[0]..span[1]].trim_end(),
        place,
        offset: span[0],
    })
    .collect()
}

/// The index of the bracket that closes the one at `opener`, or else the number of lexemes.
pub fn closing_index(lexemes: &[Lexeme], opener: usize) -> usize {
    let mut depth = 0;
    let closes = |lexeme: &Lexeme| {
        depth += i64::from(lexeme.closer().is_some()) - i64::from(lexeme.is_closer());
        depth <= 0
    };
    lexemes.iter().skip(opener).position(closes).map_or(lexemes.len(), |index| opener + index)
}

/// The brackets that are still open after all of `lexemes`, the outermost first.
pub fn open_brackets(lexemes: &[Lexeme]) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, lexeme) in lexemes.iter().enumerate() {
        if lexeme.closer().is_some() {
            open.push(index);
        } else if lexeme.is_closer() {
            open.pop();
        }
    }
    open
}
