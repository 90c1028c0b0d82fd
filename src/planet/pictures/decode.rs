//! Reads the numbers of a PNG, JPEG or TIFF file.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::{ImageDecoder, ImageFormat, ImageReader};
use rayon::prelude::*;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

const MOST_PIXELS: u64 = 1 << 29;
const LONGEST_SIDE: u32 = 1 << 16;
/// Elevation files mark a gap with a number larger than any height.
const LARGEST: f32 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Depth {
    Bytes,
    Words,
    /// Floats or signed integers, which are taken as they are.
    Raw,
}

pub(super) struct Picture {
    pub size: [usize; 2],
    pub depth: Depth,
    channels: usize,
    samples: Samples,
}

pub(super) enum Samples {
    Bytes(Vec<u8>),
    Words(Vec<u16>),
    /// A gap is NaN.
    Floats(Vec<f32>),
}

type Decoded = Result<([usize; 2], usize, Samples), Box<dyn Error>>;

impl Picture {
    pub fn open(path: &Path) -> Result<Self, String> {
        let decode = || -> Decoded {
            let reader =
                ImageReader::new(BufReader::new(File::open(path)?)).with_guessed_format()?;
            match reader.format() {
                Some(ImageFormat::Jpeg) if is_cut_short(&std::fs::read(path)?) => {
                    Err("it is cut short".into())
                }
                Some(ImageFormat::Png | ImageFormat::Jpeg) => decode_common(reader),
                // The image crate does not know BigTIFF.
                _ => decode_tiff(reader.into_inner()).map_err(explain_tiff),
            }
        };
        let (size, channels, samples) = decode().map_err(|error| error.to_string())?;
        Self::new(size, channels, samples)
    }

    /// The number of channels follows from that of the samples.
    pub fn supplied(
        [width, height]: [u32; 2],
        count: usize,
        mut samples: Samples,
    ) -> Result<Self, String> {
        let size = allowed((width, height))?;
        let channels = (1..=4).find(|channels| channels * size[0] * size[1] == count);
        if let Samples::Floats(floats) = &mut samples {
            floats
                .iter_mut()
                .filter(|float| float.abs() > LARGEST)
                .for_each(|float| *float = f32::NAN);
        }
        Self::new(
            size,
            channels.ok_or(format!(
                "{count} numbers are not 1 to 4 for each of {width}x{height} pixels"
            ))?,
            samples,
        )
    }

    fn new(size: [usize; 2], channels: usize, samples: Samples) -> Result<Self, String> {
        let (depth, count) = match &samples {
            Samples::Bytes(bytes) => (Depth::Bytes, bytes.len()),
            Samples::Words(words) => (Depth::Words, words.len()),
            Samples::Floats(floats) => (Depth::Raw, floats.len()),
        };
        match count == size[0] * size[1] * channels {
            true => Ok(Self { size, depth, channels, samples }),
            false => {
                Err("its channels have under 8 bits or are stored apart; save it as a plain 8-, 16- or 32-bit image".into())
            }
        }
    }

    pub fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    pub fn gaps(&self) -> usize {
        let Samples::Floats(floats) = &self.samples else { return 0 };
        floats.par_iter().filter(|float| float.is_nan()).count()
    }

    /// Channels 0 to 3 are red, green, blue and alpha. Grey is all of the first three.
    #[inline]
    pub fn at(&self, column: usize, row: usize, channel: usize) -> f32 {
        let part = match (self.channels, channel) {
            (channels, 3) => channels - 1,
            (..3, _) => 0,
            _ => channel,
        };
        let index = (row * self.size[0] + column) * self.channels + part;
        match &self.samples {
            Samples::Bytes(bytes) => f32::from(bytes[index]) / 255.0,
            Samples::Words(words) => f32::from(words[index]) / 65535.0,
            Samples::Floats(floats) if floats[index].is_nan() => 0.0,
            Samples::Floats(floats) => floats[index],
        }
    }

    pub fn line(&self, row: usize, channel: usize) -> Vec<f32> {
        (0..self.size[0]).map(|column| self.at(column, row, channel)).collect()
    }
}

/// The decoder would make up the rest of a JPEG whose scans have no end mark. A thumbnail before them
/// and a film after them have marks of their own.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let &[0xff, ..=0xd9 | 0xdb..=0xfe, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

fn explain_tiff(error: Box<dyn Error>) -> Box<dyn Error> {
    use tiff::TiffError::{FormatError, UnsupportedError};
    use tiff::TiffFormatError::{TiffSignatureInvalid, TiffSignatureNotFound};
    match error.downcast_ref() {
        Some(FormatError(TiffSignatureNotFound | TiffSignatureInvalid)) => {
            "it is not a PNG, JPEG or TIFF image".into()
        }
        Some(UnsupportedError(what)) => {
            format!("{what}; save it as grey or RGB, plain or with LZW or Deflate").into()
        }
        _ => error,
    }
}

fn allowed((width, height): (u32, u32)) -> Result<[usize; 2], String> {
    if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height)))
        || width.max(height) > LONGEST_SIDE
    {
        let limits = format!("{MOST_PIXELS} pixels, and {LONGEST_SIDE} to a side");
        return Err(format!("it is {width}x{height}, and the limit is {limits}"));
    }
    Ok([width as usize, height as usize])
}

fn decode_common(mut reader: ImageReader<BufReader<File>>) -> Decoded {
    reader.no_limits();
    let decoder = reader.into_decoder()?;
    let (size, colour) = (allowed(decoder.dimensions())?, decoder.color_type());
    let count = size[0] * size[1] * usize::from(colour.channel_count());
    let mut samples = match colour.bytes_per_pixel() == colour.channel_count() {
        true => Samples::Bytes(vec![0; count]),
        false => Samples::Words(vec![0; count]),
    };
    decoder.read_image(match &mut samples {
        Samples::Bytes(bytes) => bytes,
        Samples::Words(words) => bytemuck::cast_slice_mut(words),
        Samples::Floats(floats) => bytemuck::cast_slice_mut(floats),
    })?;
    Ok((size, colour.channel_count().into(), samples))
}

fn decode_tiff(reader: BufReader<File>) -> Decoded {
    use tiff::ColorType::{Gray, GrayA, Multiband, RGB, RGBA};
    let mut limits = Limits::default();
    let most_bytes = usize::try_from(MOST_PIXELS * 8).unwrap_or(usize::MAX);
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (most_bytes, most_bytes);
    let mut decoder = Decoder::new(reader)?.with_limits(limits);
    let size = allowed(decoder.dimensions()?)?;
    let channels = match decoder.colortype()? {
        Gray(_) => 1,
        GrayA(_) | Multiband { num_samples: 2, .. } => 2,
        RGB(_) => 3,
        RGBA(_) => 4,
        other => return Err(format!("its colours are {other:?}, and not grey or RGB").into()),
    };
    let gap = decoder
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|text| text.trim().parse().ok());
    let checked = |number: f32| {
        if number.abs() <= LARGEST && Some(number) != gap { number } else { f32::NAN }
    };
    let samples = match decoder.read_image()? {
        DecodingResult::U8(bytes) => Samples::Bytes(bytes),
        DecodingResult::U16(words) => Samples::Words(words),
        DecodingResult::F32(floats) => Samples::Floats(floats.into_iter().map(checked).collect()),
        DecodingResult::F64(floats) => {
            Samples::Floats(floats.iter().map(|&x| checked(x as f32)).collect())
        }
        DecodingResult::I16(metres) => {
            Samples::Floats(metres.iter().map(|&x| checked(x.into())).collect())
        }
        DecodingResult::I32(metres) => {
            Samples::Floats(metres.iter().map(|&x| checked(x as f32)).collect())
        }
        _ => {
            return Err(
                "its numbers are of a kind that terrane does not read; save it with 32-bit floats"
                    .into(),
            );
        }
    };
    Ok((size, channels, samples))
}
