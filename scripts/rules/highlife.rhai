// Nathan Thompson's HighLife: Life, except that six neighbors also give a birth. That is enough
// for a small pattern to copy itself.

defineRule("HighLife", |alive, neighbors| neighbors in if alive { [2, 3] } else { [3, 6] });
