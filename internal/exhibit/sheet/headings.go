package sheet

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/suggest"
)

// The fields that a column can hold.
const (
	fileField        = "file"
	titleField       = "title"
	creditField      = "credit"
	descriptionField = "description"
	cropField        = "crop"
	orderField       = "order"
	hiddenField      = "hidden"

	whereField = "where"
	linkField  = "link"
	altField   = "alt"

	// These are joined with the credit.
	artistField = "artist"
	dateField   = "date"
	mediumField = "medium"
	rightsField = "rights"
	// wholeCreditField is shown in place of them all.
	wholeCreditField = "whole_credit"
)

var (
	// usualFields are the columns that every export has.
	usualFields   = []string{fileField, titleField, creditField, descriptionField, cropField, orderField, hiddenField}
	captionFields = []string{titleField, creditField, descriptionField, whereField, linkField, altField}
	partFields    = []string{artistField, dateField, mediumField, rightsField}
	translatable  = slices.Concat(captionFields, partFields, []string{wholeCreditField})
)

// otherHeadings is what collection systems and the shipped languages call each field. Spaces, case
// and accents do not count. Where a sheet has several for one field, the earliest group here is used.
// The headings in other languages are model-written.
var otherHeadings = map[string][]string{
	fileField: {"file name, image file name, fichier, nom du fichier, nom de fichier, datei, dateiname, archivo, fichero, " +
		"nombre de archivo, nombre del archivo, ファイル, ファイル名, 文件, 文件名, 文件名称, 檔案名稱, ملف, الملف, اسم الملف"},
	titleField: {
		"", // only the field's own name
		"titre, titel, título, タイトル, 題名, 标题, 標題, عنوان, العنوان",
		"object title, primary title, display title, preferred title, artwork title, work title, titles, name/title, " +
			"titre de l'œuvre, werktitel, objekttitel, 作品名, 作品名称, 题名, 題目, 题目, اسم العمل",
		"object name, objname, objektname, désignation, dénomination, bezeichnung, objektbezeichnung, denominación, 名称, 資料名, 藏品名称",
	},
	creditField: {"credit line, crédits, crédit photo, ligne de crédit, bildnachweis, nachweis, crédito, créditos, línea de crédito, " +
		"クレジット, 署名, 致谢, المصدر, نسبة العمل"},
	descriptionField: {
		"", // only the field's own name
		"beschreibung, descripción, 説明, 解説, 说明, 描述, 简介, 說明, وصف, الوصف",
		"label text, wall text, wall description, public description, web description, web public description, 作品解説",
		"brief description, short description, object description, descrip, kurzbeschreibung, objektbeschreibung",
		"caption, légende, cartel, bildunterschrift, leyenda, pie de foto, キャプション",
	},
	// A collection system's "Location" may be a store, so no other heading stands for where or link.
	altField:   {"alt text, alternative text, texte alternatif, alternativtext, texto alternativo, 代替テキスト, 替代文本, نص بديل"},
	cropField:  {"cadrage, recadrage, ausschnitt, zuschnitt, recorte, encuadre, トリミング, 切り抜き, 裁剪, قص, الاقتصاص"},
	orderField: {"ordre, reihenfolge, orden, 順序, 順番, 表示順, 顺序, 排序, ترتيب, الترتيب"},
	hiddenField: {"hide, is hidden, masqué, masquée, masquer, caché, cachée, cacher, ausgeblendet, ausblenden, versteckt, verborgen, " +
		"oculto, oculta, ocultar, 非表示, 非公開, 隐藏, 是否隐藏, 隱藏, مخفي, مخفية, إخفاء"},
	artistField: {
		"artist display name, display artist, artist name, artists, artist/maker, artiste, künstler, künstlerin, künstler/in, artista, " +
			"作者, 作家, 作家名, 作者名, 艺术家, فنان, الفنان, اسم الفنان",
		"creator, creators, object creator, maker, makers, primary maker, principal maker, attribution, créateur, urheber, hersteller, creador, 制作者, 创作者",
		"author, auteur, autor, autora, autoría, photographer, photographe, fotograf, fotógrafo, مؤلف, المؤلف",
	},
	dateField: {
		"display date, object date, date text, dated, date made, production date, date of production, datation, datierung, datación, " +
			"制作年, 制作年代, 年代, 创作年代",
		"date, datum, fecha, 日付, 日期, تاريخ, التاريخ",
		"creation date, date created, object creation date, millésime de création, entstehungszeit, entstehungsjahr, fecha de creación, year, année, jahr, año, 年份, السنة",
	},
	mediumField: {
		"medium display, display medium, medium and materials, object material technique, matériaux techniques, materials and techniques, matériaux et techniques, material/technik, material und technik, " +
			"技法・材質, 材質・技法, 技法・素材",
		"technique, techniques, technik, técnica, 技法, 媒介, التقنية",
		"material, materials, matériaux, matière, materiales, 材質, 素材, 材质, 质地, 材料, الخامة, المواد",
	},
	rightsField: {
		"rights statement, rights and reproduction, image rights, droits, rechte, bildrechte, derechos, 権利, 权利, حقوق, الحقوق",
		"copyright, copyright notice, thumbnail copyright, droits d'auteur, urheberrecht, derechos de autor, 著作権, 版权, 版權, حقوق النشر",
		"licence, license, share license status, lizenz, licencia, ライセンス, 许可, الترخيص",
	},
}

// keyWords are in the folded headings of columns that are likely to name the pictures.
var keyWords = strings.Fields("accession inventor inventa objectn objectid identifi image url path 番号 编号 الجرد")

func isLikelyKey(heading string) bool {
	folded := foldHeading(heading)
	return slices.ContainsFunc(keyWords, func(word string) bool { return strings.Contains(folded, word) })
}

// languageNames may stand for a code, as in "Title (French)".
var languageNames = map[string]string{
	"english": "en", "anglais": "en", "englisch": "en", "ingles": "en", "英語": "en", "英文": "en",
	"french": "fr", "francais": "fr", "german": "de", "deutsch": "de", "spanish": "es", "espanol": "es",
	"japanese": "ja", "日本語": "ja", "chinese": "zh", "中文": "zh", "arabic": "ar",
}

// meaning is a field, and how far down its list a heading is.
type meaning struct {
	field string
	rank  int
}

var meanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for _, field := range slices.Concat(usualFields, translatable) {
		all[foldHeading(field)] = meaning{field, 0}
	}
	for field, groups := range otherHeadings {
		for rank, group := range groups {
			for heading := range strings.SplitSeq(group, ", ") {
				if heading != "" {
					all[foldHeading(heading)] = meaning{field, rank}
				}
			}
		}
	}
	return all
})

// foldHeading keeps only the letters and digits, without accents.
func foldHeading(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(heading))
}

// columnName makes "Title (JA)" and "title-ja" into "title_ja".
func columnName(cell string) string {
	isBreak := func(r rune) bool { return strings.ContainsRune(" \n_.:*()[]#（）-", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(clean(suggest.Clip(cell))), isBreak), "_")
}

// longestHeading is in words. Each cell of a sheet's top rows is tried as a heading, and some are paragraphs.
const longestHeading = 5

// parseColumn returns what a columnName means, and its rank among the headings for that.
func parseColumn(name string) (c column, rank int, err error) {
	for _, prefix := range []string{"dc_", "dcterms_", "dublin_core_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	if m, ok := meanings()[foldHeading(name)]; ok {
		return column{field: m.field}, m.rank, nil
	}
	words := 0
	for i, r := range name {
		if r != '_' {
			continue
		}
		words++
		if words > longestHeading {
			break
		}
		m := meanings()[foldHeading(name[:i])]
		if !slices.Contains(translatable, m.field) {
			continue
		}
		tag, err := columnLanguage(name[i+1:])
		if tag != "" && mayBeTranslated(m.field, tag) {
			return column{m.field, tag}, m.rank, nil
		}
		if err != nil && slices.Contains(captionFields, name[:i]) {
			return column{}, 0, err
		}
	}
	return column{}, 0, nil
}

// mayBeTranslated keeps a database's "Artist ID" and "Date to" from being read as Indonesian and Tongan.
func mayBeTranslated(field, tag string) bool {
	fromDatabases := slices.Contains(partFields, field) || field == linkField || field == altField
	return !fromDatabases || !slices.Contains([]string{"id", "no", "to", "as", "is", "or", "lo", "hi", "bin", "end"}, tag)
}

// maxHeading, in bytes, is far more than any that means something.
const maxHeading = 120

// columnOf returns what a heading means.
func columnOf(heading string) column {
	if slices.Contains(usualFields, heading) {
		return column{field: heading}
	}
	if len(heading) > maxHeading { // as is each row that is tried for a header under the wrong separator
		return column{}
	}
	c, _, _ := parseColumn(columnName(heading))
	return c
}
