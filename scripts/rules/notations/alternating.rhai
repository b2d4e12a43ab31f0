// Two rules that take turns, as LifeViewer writes them: B3/S23|B36/S125. The first steps from even
// generations, and the second from odd ones.

defineNotation("Alternating", #{
    example: "B3/S23|B36/S125",
    summary: "Two rules that take turns.",
}, |text| {
    if "|" !in text { return; }
    let parts = text.split("|");
    let bar = parts[0].len();
    if parts.len() > 2 {
        throw #{ at: bar + 1 + parts[1].len(), cause: "only two rules can take turns" };
    }
    let even = half(parts[0], 0);
    let odd = half(parts[1], bar + 1);
    if odd.states.len() != even.states.len() {
        throw #{ at: bar + 1, cause: `this rule must have ${even.states.len()} states, as the first has` };
    }
    // A name that only a file or a script of yours defines is kept, so the rule needs that again.
    let first = even.name;
    let second = odd.name;
    #{
        name: `${first}|${second}`,
        states: even.states,
        marks: commonMarks(even.marks, odd.marks),
        next: |cell| if cell.generation % 2 == 0 { cell.nextUnder(first) } else { cell.nextUnder(second) },
    }
});

/// The `ruleInfo` of one of the two rules, which starts `at` characters into the text.
fn half(text, at) {
    let bare = text;
    bare.trim();
    if bare == "" { throw #{ at: at, cause: "a rule should come here" }; }
    let fault = ruleFault(text);
    if fault != () { throw #{ at: at + fault.at, cause: fault.cause }; }
    let rule = ruleInfo(text);
    let cause = if "|" in rule.name {
        "only two rules can take turns, and this name stands for two"
    } else if rule.birthFromNothing {
        "rules that take turns cannot have birth on 0 neighbors"
    } else if rule.reach > 16 {
        "rules that take turns can see no further than 16 cells"
    };
    if cause != () { throw #{ at: at, cause: cause }; }
    rule
}

/// Two rules that mark cells in the same way mark the alternation of their plain rules.
fn commonMarks(even, odd) {
    if even == () || odd == () || even.scheme != odd.scheme { return; }
    let plain = `${even.plain}|${odd.plain}`;
    if isRule(plain) { even + #{ plain: plain } }
}
