//! Draws the main ratios, which are those with targets, as bars on a logarithmic scale.

use crate::report::{Measured, rounded};
use std::fmt::{Error, Write};

const WIDTH: f64 = 860.0;
const LINE: f64 = 22.0;
const TOP: f64 = 56.0;
/// Where a ratio of 1 lies, and how far each doubling is from it.
const PAR: f64 = 440.0;
const OCTAVE: f64 = 70.0;
/// The ends of the scale. A bar that would pass one stops there.
const SCALE: [f64; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

fn x(ratio: f64) -> f64 {
    (PAR + OCTAVE * ratio.clamp(SCALE[0], SCALE[SCALE.len() - 1]).log2()).round()
}

/// Gives the chart as SVG.
pub fn draw<'m>(rows: impl Iterator<Item = &'m Measured<'m>>) -> Result<String, Error> {
    let bars = rows.flat_map(|measured| measured.comparisons().map(|comparison| (measured.row.name(), comparison)));
    let bars: Vec<_> = bars.filter(|(_, comparison)| comparison.target.is_some()).collect();
    let bottom = TOP + LINE * bars.len() as f64;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="12" y="22" font-size="14">The peer's figure over coro's. Blue is ahead of the peer, and orange is behind.</text>
"#,
        bottom + 12.0
    );
    for ratio in SCALE {
        let (x, colour) = (x(ratio), if ratio == 1.0 { "#555" } else { "#ddd" });
        let more = if ratio == SCALE[SCALE.len() - 1] { "+" } else { "" };
        writeln!(svg, r#"<path d="M{x} {TOP}V{bottom}" stroke="{colour}"/>"#)?;
        writeln!(svg, r#"<text x="{x}" y="{}" text-anchor="middle">{ratio}x{more}</text>"#, TOP - 6.0)?;
    }
    for (i, (name, comparison)) in bars.iter().enumerate() {
        let (top, ratio) = (TOP + LINE * i as f64, comparison.ratio());
        let (text, bar, end) = (top + 15.0, top + LINE / 2.0, x(ratio));
        let colour = if ratio >= 1.0 { "#3b7fc4" } else { "#e8892b" };
        writeln!(svg, r#"<text x="12" y="{text}">{name} against {}</text>"#, comparison.theirs.peer)?;
        writeln!(svg, r#"<path d="M{PAR} {bar}H{end}" stroke="{colour}" stroke-width="14"/>"#)?;
        writeln!(svg, r#"<text x="{}" y="{text}" text-anchor="end">{}x</text>"#, WIDTH - 12.0, rounded(ratio))?;
    }
    Ok(svg + "</svg>\n")
}
