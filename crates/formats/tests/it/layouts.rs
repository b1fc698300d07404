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
        "name,x,y,z\n,m,m,m\noak,1.5,2,(3)\nTotal,1.5,2,-3",
        "```csv\nx,y,z\n１．５,2,3-\n```",
    ] {
        assert_eq!(Csv.read(text.as_bytes()), Ok(vec![[1.5, 2.0, -3.0, 0.0, 0.0, 0.0]]), "{text}");
    }
    assert!(Csv.read(b"x,y,z\n1,2,3\n1,two,3").unwrap_err().to_string().contains("\"two\" on line 3"));
    assert!(Csv.read(b"x,y,z\n#DIV/0!,2,3").unwrap_err().to_string().contains("line 2"));
    assert!(Csv.read(b"1,,3,0,1,0").unwrap_err().to_string().contains("line 1 has no y"));
    assert!(Csv.read(b"x,y,z,nx,ny,nz\n1,2,3,,,\n1,2,3,0,1,0").unwrap_err().to_string().contains("line 2"));
    assert!(Csv.read(b"x,z\n1,2").unwrap_err().to_string().contains("no column y"));
}

#[test]
fn a_comma_in_a_number_means_what_the_rest_of_the_file_shows_or_is_refused() {
    let first_x = |text: &str| Csv.read(text.as_bytes()).map(|points| points[0][0]);
    for (text, x) in [
        ("x,y,z\n\"1,234\",2.5,3", 1234.0),
        ("x,y,z\n\"1,234\",2,3\n\"1,234,567\",2,3", 1234.0),
        ("x,y,z\n\"-1,234.5\",2,3", -1234.5),
        ("x;y;z\n1,234;2,5;3", 1.234),
        ("x;y;z\n1.234;0.500;3", 1.234),
        ("x;y;z\n1.234;2.000,5;3", 1234.0),
        ("x;y;z\n1\u{a0}234,5;2;3", 1234.5),
        ("x;y;z\n1'234.5;2;3", 1234.5),
        ("name,x,y,z\n\"Oak, \"\"old\"\"\nby the gate\",7,2,3", 7.0),
    ] {
        assert_eq!(first_x(text), Ok(x), "{text}");
    }
    for (text, cause) in [
        ("x,y,z\n\"1,234\",2,3", "\"1,234\" on line 2 is ambiguous"),
        ("x;y;z\r\n\r\n1;2;3\r\n1,234;2;3\r\n", "\"1,234\" on line 4 is ambiguous"),
        ("x;y;z\n1.234;2,5;3\n", "\"1.234\" on line 2 is ambiguous"),
        ("x;y;z\n1.234;2;3\n", "\"1.234\" on line 2 is ambiguous"),
        ("x,y,z\n1,234.5,2,3", "line 2 has more values"),
        ("x,y,z\n\"12,34.5\",2,3", "is not a number"),
    ] {
        let error = first_x(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn text_is_left_as_it_was_written() {
    let text = "rename #2 \"K\u{2212}2\u{a0}north\"";
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!([text.as_bytes(), &wide].map(burysu_formats::decode_text), [text; 2]);
}
