//! Turns text that was laid out for a script's source into text for a window to wrap.

/// Removes the first line's indentation from every line, and joins the lines of each paragraph.
/// A heading, a list item and a line that is indented further each start a line of their own.
pub fn reflow(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let lines: Vec<_> = text.trim_end().lines().skip_while(|line| line.trim().is_empty()).collect();
    let margin = lines.first().map_or(0, |line| indentation(line));
    let mut flowed: Vec<String> = Vec::new();
    for line in lines {
        let line = line[indentation(line).min(margin)..].trim_end();
        match flowed.last_mut() {
            Some(last) if continues(line, last) => {
                last.push(' ');
                last.push_str(line.trim_start());
            }
            _ => flowed.push(line.into()),
        }
    }
    flowed.join("\n")
}

fn continues(line: &str, last: &str) -> bool {
    let is_indented = |line: &str| line.starts_with([' ', '\t']);
    let is_plain = |line: &str| {
        !(line.is_empty() || is_indented(line) || line.starts_with("# ") || line.starts_with("- "))
    };
    if last.starts_with("- ") { is_indented(line) } else { is_plain(last) && is_plain(line) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paragraphs_and_list_items_are_joined_but_headings_and_code_are_not() {
        let source = "
            # Title
            One
            paragraph.

            - An item
              in two lines.
            - Another.
            Then code:
              a();
              b();
        ";
        let expected = "# Title\nOne paragraph.\n\n- An item in two lines.\n- Another.\n\
            Then code:\n  a();\n  b();";
        assert_eq!(reflow(source), expected);
        assert_eq!(reflow(" \n"), "");
    }
}
