package metadata

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// The namespaces of the properties that are read.
const (
	dublinCore    = "http://purl.org/dc/elements/1.1/"
	photoshop     = "http://ns.adobe.com/photoshop/1.0/"
	xmpRights     = "http://ns.adobe.com/xap/1.0/rights/"
	iptcCore      = "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"
	iptcExtension = "http://iptc.org/std/Iptc4xmpExt/2008-02-29/"
	rdf           = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
)

// description is an rdf:Description. A simple property may be an attribute or an element.
type description struct {
	Attributes []xml.Attr `xml:",any,attr"`
	Properties []property `xml:",any"`
}

type property struct {
	XMLName xml.Name
	Text    string `xml:",chardata"`
	// A property has at most one kind of list. Alt has the same text in several languages.
	Alt []item `xml:"Alt>li"`
	Seq []item `xml:"Seq>li"`
	Bag []item `xml:"Bag>li"`
}

type item struct {
	Language string `xml:"lang,attr"`
	Text     string `xml:",chardata"`
	// An item that is a structure has properties, in itself or in an rdf:Description.
	description
	Nested description `xml:"Description"`
}

// parseXMP returns the texts by language. imagemeta's own parser drops the languages, and cannot read a sidecar.
// With an error it returns what came before.
func parseXMP(r io.Reader) (map[string]Text, error) {
	found := texts{}
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found, nil
		}
		if err != nil {
			return found, err
		}
		start, ok := token.(xml.StartElement)
		if !ok || start.Name != (xml.Name{Space: rdf, Local: "Description"}) {
			continue
		}
		var d description
		err = decoder.DecodeElement(&d, &start)
		found.add(d)
		if err != nil {
			return found, err
		}
	}
}

type texts map[string]Text

func (t texts) add(d description) {
	for _, a := range d.Attributes {
		t.set("", a.Name, a.Value)
	}
	for _, p := range d.Properties {
		if p.XMLName == (xml.Name{Space: iptcExtension, Local: "ArtworkOrObject"}) && len(p.Bag) == 1 { // of several, none is the picture
			t.add(p.Bag[0].description)
			t.add(p.Bag[0].Nested)
		}
		var list []string
		for _, li := range slices.Concat(p.Seq, p.Bag) {
			list = append(list, strings.TrimSpace(li.Text))
		}
		t.set("", p.XMLName, p.Text)
		t.set("", p.XMLName, strings.Join(list, ", "))
		for i, li := range p.Alt {
			if i == 0 || li.Language == "x-default" { // with none marked, the first is the default
				t.set("", p.XMLName, li.Text)
			}
			if li.Language != "" && li.Language != "x-default" {
				t.set(li.Language, p.XMLName, li.Text)
			}
		}
	}
}

func (t texts) set(language string, name xml.Name, value string) {
	value = clip(strings.TrimSpace(value))
	if value == "" {
		return
	}
	text := t[language]
	switch name.Space + name.Local {
	case dublinCore + "title":
		text.Title = value
	case dublinCore + "creator":
		text.Creator = value
	case dublinCore + "rights":
		text.Rights = value
	case xmpRights + "UsageTerms":
		text.Rights = cmp.Or(text.Rights, value)
	case dublinCore + "description":
		text.Description = value
	case photoshop + "Headline":
		text.Headline = value
	case photoshop + "Credit":
		text.Credit = value
	case iptcCore + "AltTextAccessibility":
		text.Alt = value
	case iptcExtension + "AOTitle":
		text.Artwork.Title = value
	case iptcExtension + "AOCreator":
		text.Artwork.Creator = value
	case iptcExtension + "AOCircaDateCreated":
		text.Artwork.Date = value
	case iptcExtension + "AODateCreated":
		day, _, _ := strings.Cut(value, "T")
		text.Artwork.Date = cmp.Or(text.Artwork.Date, day)
	case iptcExtension + "AOCopyrightNotice":
		text.Artwork.Rights = value
	case iptcExtension + "AOContentDescription":
		text.Artwork.Description = value
	default:
		return
	}
	t[language] = text
}
