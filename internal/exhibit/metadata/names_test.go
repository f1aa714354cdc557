package metadata

import "testing"

func TestTitlesFromNames(t *testing.T) {
	for name, want := range map[string]string{
		"LNER 4472.jpg": "LNER 4472", "hall/Blue_vase-1890.jpg": "Blue vase 1890", "02 self-portrait in grey.png": "Self-portrait in grey", "the-war-1914-1918.tif": "The war 1914-1918",
		"3 Graces (1).JPG.jpg": "3 Graces", "IMG_4021 Ox.heic": "Ox", "St. Paul": "St. Paul", "猫.jpg": "猫", "e\u0301te\u0301.jpg": "Été",
	} {
		if got := TitleFromName(name); got != want {
			t.Errorf("%q has the title %q, want %q", name, got, want)
		}
	}
	for _, name := range []string{
		"IMG_4021", "IMG_E4021", "IMG_4021 (1)", "DSC01234", "_DSC0012", "P1010001", "PXL_20240501_101530123.PORTRAIT", "IMG-20240501-WA0001",
		"Screenshot 2024-05-01 at 10.15.30", "Bildschirmfoto 2024-05-01 um 10.15.30", "Screenshot (12)", "scan0001", "Untitled-1",
		"3F2504E0-4F89-11D3-9A0C-0305E82C3301", "0042", "1975.1.23", "SK-A-1505", "DP123456", "Caf\xe9",
	} {
		if got := TitleFromName(name + ".jpg"); got != "" {
			t.Errorf("%q has the title %q", name, got)
		}
	}
}

func TestMoreNamesThatAMachineMade(t *testing.T) {
	for _, name := range []string{
		"IMG_4021-scaled.jpg", "DSC_0042-Edit-2.tif", "IMG_4021-1024x768.jpg", "PXL_20240501_101530123.MP.jpg", "Snapchat-1234567890.jpg",
		"shutterstock_123456789.jpg", "AdobeStock_98765432.jpeg", "mmexport1714558530000.jpg", "FB_IMG_1714558530.jpg", "OBJ_000123.jpg",
		"MET_DP123456.jpg", "1975.1.23_recto.tif", "NGA_1942.9.8.jpg", "default.jpg", "12345678901_abcdef1234_o.jpg", "LC-DIG-ppmsca-12345.tif",
		"微信图片_20240501101530.jpg", "企业微信截图_17145585301.png", "Zalo_1714558530.jpg", "写真 2024-05-01 10 15 30.jpg", "изображение_viber_1714558530123.jpg", "图片1.png",
		"BM 1975,0101.23.jpg", "VAM_T.12-1934.jpg", "MFA_21.1234.jpg", "NPG x12345.jpg", "ГМИИ_Ж-1234.jpg", "MoMA_79802.jpg", "V&A_2006AN1234.jpg", "AIC_1926.224.jpg",
	} {
		if title := TitleFromName(name); title != "" {
			t.Errorf("%s has the title %q", name, title)
		}
	}
	for name, want := range map[string]string{
		"Web.jpg": "Web", "The Master.jpg": "The Master", "NASA 1969.jpg": "NASA 1969", "Signal box 1952.jpg": "Signal box 1952",
		"Apollo 11.jpg": "Apollo 11", "02_master.jpg": "Master", "Telegram 1912.jpg": "Telegram 1912", "HMS_Victory_1805.jpg": "HMS Victory 1805",
		"MONA_LISA_1503.jpg": "MONA LISA 1503", "Signal 1940-1945.jpg": "Signal 1940-1945", "Record_1957.jpg": "Record 1957",
		"Scaled dragon.jpg": "Scaled dragon", "UNESCO_16.11.1945.jpg": "UNESCO 16.11.1945", "Stock exchange 1929.jpg": "Stock exchange 1929",
		"RAF 617.jpg": "RAF 617", "BBC 1922-1932.jpg": "BBC 1922-1932", "港の朝 1912.jpg": "港の朝 1912", "USA 1950s.jpg": "USA 1950s",
	} {
		if title := TitleFromName(name); title != want {
			t.Errorf("%s has the title %q, want %q", name, title, want)
		}
	}
}
