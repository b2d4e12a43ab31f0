//! How a table of partial sums follows from the cells and from other tables.

/// An entry of a table, relative to the one that is being computed. The counts of the cells in a
/// row are computed once the bottom row of their neighborhoods has been read, and a count is in
/// the leftmost column of its neighborhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableEntry {
    pub table: usize,
    pub up: usize,
    pub right: isize,
}

/// How the entries of a table are computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableFormula {
    /// The weight of the cell's state, plus the table's own entry so many rows up, if not 0.
    Cells {
        up: usize,
    },
    /// The entry of the table `of`, plus the table's own entry one row up and so far to the right.
    Running {
        of: usize,
        right: isize,
    },
    Sum(Vec<SumPass>),
}

/// Four entries that are added to a row in one pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SumPass {
    /// `None` stands for 0.
    pub entries: [Option<TableEntry>; 4],
    /// Whether the last two are subtracted.
    pub is_difference: bool,
    pub factor: i32,
}

impl TableFormula {
    /// The sum of these entries, each times its factor.
    pub fn sum(terms: &[(TableEntry, i32)]) -> Self {
        let (mut terms, mut passes) = (terms.to_vec(), Vec::new());
        terms.sort_by_key(|&(entry, factor)| (factor.abs(), factor < 0, entry));
        for alike in terms.chunk_by(|one, other| one.1.abs() == other.1.abs()) {
            let factor = alike[0].1.abs();
            let (mut added, mut subtracted) = alike.split_at(alike.partition_point(|t| t.1 > 0));
            let take = |terms: &mut &[(TableEntry, i32)]| terms.split_off_first().map(|t| t.0);
            while !added.is_empty() || !subtracted.is_empty() {
                let (plus, minus) = (&mut added, &mut subtracted);
                passes.push(if plus.is_empty() && minus.len() > 2 {
                    let entries = [(); 4].map(|()| take(minus));
                    SumPass { entries, is_difference: false, factor: -factor }
                } else if minus.is_empty() {
                    SumPass { entries: [(); 4].map(|()| take(plus)), is_difference: false, factor }
                } else {
                    let entries = [take(plus), take(plus), take(minus), take(minus)];
                    SumPass { entries, is_difference: true, factor }
                });
            }
        }
        if passes.is_empty() {
            passes.push(SumPass { entries: [None; 4], is_difference: false, factor: 1 });
        }
        Self::Sum(passes)
    }

    /// About how many chunks are read and written for each chunk of the table.
    pub fn cost(&self) -> usize {
        match self {
            Self::Cells { .. } | Self::Running { .. } => 5,
            Self::Sum(passes) => passes.iter().map(|pass| 6 + usize::from(pass.factor != 1)).sum(),
        }
    }

    /// The entries that it reads, as the formula of the table `own`.
    pub fn entries(&self, own: usize) -> Vec<TableEntry> {
        match *self {
            Self::Cells { up } => vec![TableEntry { table: own, up, right: 0 }],
            Self::Running { of, right } => vec![
                TableEntry { table: of, up: 0, right: 0 },
                TableEntry { table: own, up: 1, right },
            ],
            Self::Sum(ref passes) => {
                passes.iter().flat_map(|pass| pass.entries).flatten().collect()
            }
        }
    }
}
