//! A census as a table for people to read.

use std::io::{self, Write};

use crate::analysis::soup::SoupReport;
use crate::analysis::{Census, common_name};
use crate::sys::{counted, visible};

/// A longer entry pushes the rest of its own row aside, and no other.
const MAX_COLUMN_WIDTH: usize = 28;

pub fn write_census(out: &mut dyn Write, Census { position, rows, .. }: &Census) -> io::Result<()> {
    let total: usize = rows.iter().map(|row| row.places.len()).sum();
    writeln!(
        out,
        "{} at generation {}, under {}",
        counted(total as u64, "object"),
        position.generation,
        visible(&position.rule.to_string())
    )?;
    let rows = rows.iter().map(|row| {
        [row.places.len().to_string(), row.name.clone().unwrap_or_default(), row.apgcode.clone()]
    });
    write_columns(out, ["count", "name", "apgcode"], rows.collect())
}

pub fn write_search(out: &mut dyn Write, report: &SoupReport) -> io::Result<()> {
    let objects = report.tally.objects();
    let total = objects.iter().fold(0u64, |total, (_, find)| total.saturating_add(find.count));
    let part = match report.tally.soups == report.total {
        true => String::new(),
        false => format!(" of {} (shard {})", report.total, report.shard()),
    };
    let origin = match report.symmetry.as_str() {
        "stdin" => String::new(),
        "C1" => format!(", with seed {}", visible(&report.seed)),
        symmetry => {
            format!(", with seed {} and symmetry {}", visible(&report.seed), visible(symmetry))
        }
    };
    writeln!(
        out,
        "{} from {}{part}{origin}, under {}",
        counted(total, "object"),
        counted(report.tally.soups, "soup"),
        visible(&report.rule)
    )?;
    let rows = objects.into_iter().map(|(apgcode, find)| {
        [
            find.count.to_string(),
            find.sample.map(|soup| soup.to_string()).unwrap_or_default(),
            common_name(&report.rule, apgcode).unwrap_or_default(),
            visible(apgcode),
        ]
    });
    write_columns(out, ["count", "soup", "name", "apgcode"], rows.collect())?;
    if !report.tally.longest.is_empty() {
        writeln!(out, "\nlongest lives:")?;
    }
    for life in &report.tally.longest {
        writeln!(out, "  soup {} settles at generation {}", life.soup, life.generations)?;
    }
    Ok(())
}

/// Writes an aligned table, whose last two columns are words and whose others are numbers.
fn write_columns<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    mut rows: Vec<[String; N]>,
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    rows.insert(0, headings.map(String::from));
    let widths: [usize; N] = std::array::from_fn(|column| {
        let lengths = rows.iter().map(|row| row[column].chars().count());
        lengths.filter(|&length| length <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
    });
    writeln!(out)?;
    for row in rows {
        let entries = row.iter().zip(widths).enumerate().map(|(column, (entry, width))| {
            if column + 2 < N { format!("{entry:>width$}") } else { format!("{entry:width$}") }
        });
        writeln!(out, "{}", entries.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
