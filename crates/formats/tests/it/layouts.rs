use burysu_formats::LayoutFormat::{Csv, F32, Glb, Json};

#[test]
fn every_format_gives_back_the_same_floats() {
    let points = Vec::from_iter(
        (1..50).map(|index| [1e-7, -3.3, 8191.9, 0.1, 0.7, 0.3].map(|each| each * index as f32 / 7.0)),
    );
    for format in [F32, Json, Csv, Glb] {
        let bytes = format.write(&points).unwrap();
        assert_eq!(format.read(&bytes), Ok(points.clone()), "{format:?}");
        assert!(format.read(&bytes[..bytes.len() - 22]).is_err(), "{format:?}");
    }
}

#[test]
fn csv_is_read_as_spreadsheets_write_it() {
    for text in [
        "1.5,2,-3",
        "Survey of trees\n,x,y,z\n,1.5,2,-3",
        "\u{feff}id;Z;Y;X\r\n9;-3;2;1,5\r\n;;;\r\n",
        "x,y,z\n\"1,5\", 2 ,−3\n",
        ",,1.5,2,-3,,",
        "x,y,z,nx,ny,nz\n1.5,2,-3,,,",
        "# points\n1.5   2 -3",
    ] {
        assert_eq!(Csv.read(text.as_bytes()), Ok(vec![[1.5, 2.0, -3.0, 0.0, 0.0, 0.0]]), "{text}");
    }
    assert!(Csv.read(b"x,y,z\n1,2,3\n1,two,3").unwrap_err().to_string().contains("\"two\" on line 3"));
    assert!(Csv.read(b"x,y,z\n#DIV/0!,2,3").unwrap_err().to_string().contains("line 2"));
    assert!(Csv.read(b"1,,3,0,1,0").unwrap_err().to_string().contains("\"\" on line 1"));
    assert!(Csv.read(b"x,y,z,nx,ny,nz\n1,2,3,,,\n1,2,3,0,1,0").unwrap_err().to_string().contains("line 2"));
    assert!(Csv.read(b"x,z\n1,2").unwrap_err().to_string().contains("no column y"));
}
