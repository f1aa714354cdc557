package text

// HouseFont is BrandingFont, as staff.Snapshot still names it.
type HouseFont = BrandingFont

// LoadHouseFont is LoadBrandingFont, as staff.Snapshot still names it.
var LoadHouseFont = LoadBrandingFont
