//! A USDZ file: a zip whose files are not compressed, and each begin at a multiple of 64 bytes.
//!
//! USD's reader takes the sizes from each file's own header, where `rawzip` leaves them blank, so the headers are
//! written here.

use rawzip::ZipArchive;

const ALIGNMENT: usize = 64;
/// Of a file's header, before its name, and of the header of an extra field.
const HEADER_BYTES: usize = 30;
const FIELD_BYTES: usize = 4;
/// The extra field that USD pads with.
const PADDING_FIELD: u16 = 0x1986;
/// 1 January 2000, as MS-DOS counts.
const DATE: u16 = 20 << 9 | 1 << 5 | 1;

/// The first file is the root layer. Together they are under 4 GiB.
pub(super) fn pack<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let short = |numbers: &[u16]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    let long =
        |numbers: &[usize]| Vec::from_iter(numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()));
    let (mut zip, mut directory, mut count) = (Vec::new(), Vec::new(), 0);
    for (name, bytes) in files {
        let start = zip.len();
        let unpadded = start + HEADER_BYTES + name.len() + FIELD_BYTES;
        let padding = unpadded.next_multiple_of(ALIGNMENT) - unpadded;
        // The version, no flags, no compression, and midnight; then the checksum, both sizes and the name's length.
        let common = [
            short(&[10, 0, 0, 0, DATE]),
            long(&[crc32fast::hash(bytes) as usize, bytes.len(), bytes.len()]),
            short(&[name.len() as u16]),
        ]
        .concat();
        let field = short(&[PADDING_FIELD, padding as u16]);
        let length = short(&[(FIELD_BYTES + padding) as u16]);
        zip.extend(
            [b"PK\x03\x04", &common[..], &length, name.as_bytes(), &field, &vec![0; padding]].concat(),
        );
        zip.extend(bytes);
        directory.extend(
            [b"PK\x01\x02", &short(&[10])[..], &common, &short(&[0; 4]), &long(&[0, start]), name.as_bytes()]
                .concat(),
        );
        count += 1;
    }
    let end =
        [b"PK\x05\x06", &short(&[0, 0, count, count])[..], &long(&[directory.len(), zip.len()]), &[0; 2]]
            .concat();
    zip.extend(directory.into_iter().chain(end));
    zip
}

pub(super) fn first_file(file: &[u8]) -> Result<&[u8], String> {
    let read = || -> Result<_, rawzip::Error> {
        let zip = ZipArchive::from_slice(file)?;
        let place = zip.entries().next_entry()?.map(|entry| entry.wayfinder());
        place.map(|place| Ok(zip.get_entry(place)?.data().as_ptr_range())).transpose()
    };
    let range = read().map_err(|error| error.to_string())?.ok_or("the package is empty")?;
    Ok(&file[range.start.addr() - file.as_ptr().addr()..range.end.addr() - file.as_ptr().addr()])
}
