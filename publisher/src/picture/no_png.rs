//! What stands in for `png.rs` in a build without the feature `pictures`.

#[derive(Clone, Debug)]
pub(crate) struct Raster;

impl Raster {
    pub(crate) fn of_svg(_: &[u8]) -> Result<Self, String> {
        Ok(Self)
    }

    pub(crate) fn of_png(_: &[u8]) -> Result<Self, String> {
        Ok(Self)
    }
}

pub(super) fn of(_: &str, _: Option<&(Raster, [i32; 4])>) -> Option<Vec<u8>> {
    None
}
