//! Pictures as pixels.

use std::sync::Arc;

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

/// The longer side of a logo that is drawn from SVG. No picture shows one larger.
const LOGO_SIDE: f32 = 800.0;

/// A logo's pixels.
#[derive(Clone, Debug)]
pub(crate) struct Raster(Arc<Pixmap>);

/// `svg`, at the scale that `scale_for` gives its longer side.
fn render(svg: &[u8], scale_for: fn(f32) -> f32) -> Result<Pixmap, String> {
    // Left to itself, the library would read any file that the picture names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_data(svg, &Options::default(), &Resolvers { image_href });
    let tree = tree.map_err(|why| why.to_string())?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = scale_for(width.max(height));
    let mut pixels = blank(width * scale, height * scale);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

fn blank(width: f32, height: f32) -> Pixmap {
    let [width, height] = [width, height].map(|side| (side.round() as u32).max(1));
    Pixmap::new(width, height).expect("it is neither empty nor huge")
}

fn paste(from: &Pixmap, onto: &mut Pixmap, scale: f32, [x, y]: [f32; 2]) {
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    let place = Transform::from_scale(scale, scale).post_translate(x, y);
    onto.draw_pixmap(0, 0, from.as_ref(), &paint, place, None);
}

impl Raster {
    pub(crate) fn of_svg(bytes: &[u8]) -> Result<Self, String> {
        Ok(Self(render(bytes, |side| LOGO_SIDE / side)?.into()))
    }

    pub(crate) fn of_png(bytes: &[u8]) -> Result<Self, String> {
        let pixels = Pixmap::decode_png(bytes).map_err(|why| format!("it is damaged: {why}"))?;
        Ok(Self(pixels.into()).halved_to(LOGO_SIDE, LOGO_SIDE))
    }

    fn size(&self) -> [f32; 2] {
        [self.0.width() as f32, self.0.height() as f32]
    }

    /// Halved until it is within twice this size. Shrinking further in one step would skip pixels.
    fn halved_to(self, widest: f32, highest: f32) -> Self {
        let [width, height] = self.size();
        if width <= 2.0 * widest && height <= 2.0 * highest {
            return self;
        }
        let mut half = blank(width / 2.0, height / 2.0);
        paste(&self.0, &mut half, 0.5, [0.0; 2]);
        Self(half.into()).halved_to(widest, highest)
    }
}

/// One of our own drawings, with any logo in the middle of its frame: left, top, width and height.
pub(super) fn of(svg: &str, logo: Option<&(Raster, [i32; 4])>) -> Option<Vec<u8>> {
    let mut pixels = render(svg.as_bytes(), |_| 1.0).expect("we draw valid SVG");
    if let Some((logo, frame)) = logo {
        let [left, top, widest, highest] = frame.map(|length| length as f32);
        let logo = logo.clone().halved_to(widest, highest);
        let [width, height] = logo.size();
        let scale = (widest / width).min(highest / height);
        let corner =
            [left + (widest - width * scale) / 2.0, top + (highest - height * scale) / 2.0];
        paste(&logo.0, &mut pixels, scale, corner);
    }
    Some(pixels.encode_png().expect("it is written to memory"))
}
