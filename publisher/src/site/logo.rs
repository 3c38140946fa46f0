//! A studio's logo. Pages show its file, and icons and link previews are drawn from it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::review::{Lines, Remark, Review};
use crate::picture::Raster;
use crate::{File, content_type};

const WIDEST_PNG: u32 = 4096;
/// A renderer goes down into each element on its stack.
const DEEPEST_SVG: usize = 64;

#[derive(Clone)]
pub(crate) struct Logo {
    pub(crate) file: File,
    pub(crate) raster: Raster,
}

impl Logo {
    pub(super) fn read(file: &File, review: &mut Review) -> Option<Self> {
        let whole = |why| Remark::on(&file.path, why);
        let raster = if file.path.ends_with(".svg") {
            check_svg(file, review).and_then(|()| Raster::of_svg(&file.bytes).map_err(whole))
        } else {
            check_png(&file.bytes).and_then(|()| Raster::of_png(&file.bytes)).map_err(whole)
        };
        let raster = raster.map_err(|mistake| review.mistakes.push(mistake)).ok()?;
        Some(Self { file: file.clone(), raster })
    }

    /// An address that holds it, for a page that can name no other file.
    pub(super) fn data_url(&self) -> String {
        let File { path, bytes } = &self.file;
        format!("data:{};base64,{}", content_type(path), BASE64_STANDARD.encode(bytes))
    }
}

fn check_png(bytes: &[u8]) -> Result<(), String> {
    let header = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").and_then(|it| it.get(..8));
    let (sides, _) = header.ok_or("it is not a PNG picture")?.as_chunks();
    match sides.iter().all(|&side| u32::from_be_bytes(side) <= WIDEST_PNG) {
        true => Ok(()),
        false => Err(format!("a logo is at most {WIDEST_PNG} pixels wide and high")),
    }
}

fn check_svg(file: &File, review: &mut Review) -> Result<(), Remark> {
    let text = String::from_utf8_lossy(&file.bytes);
    let lines = Lines::of(format!("site/{}", file.path), &text);
    let (mut reader, mut depth, mut is_svg, mut undrawn) =
        (Reader::from_str(&text), 0, false, None);
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event();
        let event = event.map_err(|why| lines.remark(reader.error_position() as usize, why))?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            let name = tag.local_name().into_inner();
            is_svg |= depth == 0 && name == "svg" && text.contains("http://www.w3.org/2000/svg");
            undrawn = undrawn.or(["text", "image"].contains(&name).then_some(offset));
        }
        match event {
            Event::Start(_) if depth == DEEPEST_SVG => {
                return Err(
                    lines.remark(offset, format!("elements nest at most {DEEPEST_SVG} deep"))
                );
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Eof if is_svg && depth == 0 => break,
            Event::Eof => {
                let why = "it is not a whole <svg xmlns=\"http://www.w3.org/2000/svg\">";
                return Err(lines.remark(text.trim_end().len(), why));
            }
            _ => {}
        }
    }
    let why = "icons and link previews leave out text and inner pictures: turn \
        them into paths, or use logo.png";
    review.warnings.extend(undrawn.map(|offset| lines.remark(offset, why)));
    Ok(())
}
