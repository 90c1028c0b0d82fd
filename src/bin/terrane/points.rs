//! Reads a table of places, as spreadsheets and people write them.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use csv::StringRecord;
use terrane::LatLon;
use terrane::plumbing::{read_piped_text, read_text};

use crate::cli::within;

/// The rows of titles and notes that may stand above the header.
const MOST_ABOVE: usize = 100;
const NAMES: [&[&str]; 2] = [&["lat", "latitude"], &["lon", "longitude", "lng", "long"]];

/// `-` is standard input.
pub fn read_places(path: &Path) -> Result<Vec<LatLon>> {
    let (name, text) = match path == Path::new("-") {
        true => (
            "standard input".to_owned(),
            read_piped_text(std::io::stdin()).context("cannot read standard input")?,
        ),
        false => (path.display().to_string(), read_text(path)?),
    };
    let found = (*b",;\t|").into_iter().find_map(|delimiter| read_table(&text, delimiter, &name));
    found.with_context(|| format!("{name} has no header row with `lat` and `lon` columns"))?
}

/// The columns that are headed as latitudes, and as longitudes. A unit may follow in brackets.
fn columns(row: &StringRecord) -> [Vec<usize>; 2] {
    let bare = |cell: &str| {
        let name = cell.split(['(', '[']).next().unwrap_or(cell);
        name.trim_matches([' ', '"']).to_lowercase()
    };
    NAMES.map(|names| (0..row.len()).filter(|&at| names.contains(&&*bare(&row[at]))).collect())
}

fn is_header(row: &StringRecord) -> bool {
    columns(row).iter().all(|found| !found.is_empty())
}

/// Nothing, if no row near the top is a header with this delimiter.
fn read_table(text: &str, delimiter: u8, name: &str) -> Option<Result<Vec<LatLon>>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten();
    let mut rows = rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).peekable();
    let mut header = rows.by_ref().take(MOST_ABOVE).find(is_header)?;
    // A title can look like a header.
    while let Some(next) = rows.next_if(is_header) {
        header = next;
    }
    // The reader's own count of lines is upset by carriage returns and empty rows.
    let from = |row: &StringRecord| {
        text[row.position().map_or(0, csv::Position::byte) as usize..]
            .trim_start_matches(['\r', '\n'])
    };
    let located = |row: &StringRecord, why: anyhow::Error| {
        let before = text[..text.len() - from(row).len()].replace("\r\n", "\n");
        anyhow!("{name}:{}: {why}", 1 + before.matches(['\r', '\n']).count())
    };
    let [lats, lons] = columns(&header);
    let (&[lat], &[lon]) = (&lats[..], &lons[..]) else {
        return Some(Err(located(
            &header,
            anyhow!("more than one column is headed as `lat` or as `lon`"),
        )));
    };
    let places = std::iter::from_fn(|| {
        let row = rows.next()?;
        let written =
            &from(&row)[..from(&row).len() - rows.peek().map_or(0, |next| from(next).len())];
        Some(place(&row, written, header.len(), [lat, lon]).map_err(|why| located(&row, why)))
    });
    Some(places.collect())
}

fn place(
    row: &StringRecord,
    written: &str,
    width: usize,
    [lat, lon]: [usize; 2],
) -> Result<LatLon> {
    ensure!(
        written.matches('"').count().is_multiple_of(2) || !row.as_slice().contains(['\r', '\n']),
        "a quote is never closed, and so takes in the rows below"
    );
    ensure!(
        row.iter().skip(width).all(str::is_empty),
        "the row has more cells than the header; a decimal comma would do that"
    );
    let degrees = |what: &str, column: usize, limit: f64| {
        // Where commas do not part the cells, one in an angle can only be its decimal mark.
        let cell = row.get(column).unwrap_or_default();
        within(-limit, limit)(&cell.trim_matches('"').replace(',', "."))
            .map_err(|why| anyhow!("{what} {why}, not `{cell}`"))
    };
    Ok(LatLon::new(degrees("lat", lat, 90.0)?, degrees("lon", lon, 720.0)?))
}
