package sheet

import (
	"slices"
	"strings"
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
	// publicField hides by saying no.
	publicField = "public"

	whereField = "where"
	linkField  = "link"
	altField   = "alt"

	// These are joined with the credit.
	artistField    = "artist"
	dateField      = "date"
	mediumField    = "medium"
	copyrightField = "copyright"
	rightsField    = "rights"
	// These go before and after an artist's name. A role does only if it puts the name in doubt, as "after" does.
	prefixField = "artist_prefix"
	suffixField = "artist_suffix"
	roleField   = "artist_role"
	// attributionField is such a role, or the name with it, or stands in for a missing name.
	attributionField = "artist_attribution"
	// datePrefixField goes before a date, as "circa" does.
	datePrefixField = "date_prefix"
	// These stand in for a date.
	firstDateField = "date_from"
	lastDateField  = "date_to"

	// wholeCreditField is shown in place of them all.
	wholeCreditField = "whole_credit"
	// fingerprintField is in a sheet that staff have downloaded.
	fingerprintField = "kiosk_fingerprint"
)

var (
	// usualFields are the columns that every export has.
	usualFields   = []string{fileField, titleField, creditField, descriptionField, cropField, orderField, hiddenField}
	captionFields = []string{titleField, creditField, descriptionField, whereField, linkField, altField}
	partFields    = []string{artistField, dateField, mediumField, copyrightField, rightsField, prefixField, suffixField, roleField, attributionField,
		datePrefixField, firstDateField, lastDateField}
	translatable = slices.Concat(captionFields, partFields, []string{wholeCreditField})
)

// headings is what collection systems and the shipped languages call each field, besides its own name. Spaces, case and accents do not count.
// Where a sheet has several for one field, the earliest group here is used. The headings in other languages are model-written.
var headings = map[string][]string{
	fileField: {
		"source file",
		"file, file name, image file name, fichier, nom du fichier, nom de fichier, datei, dateiname, archivo, fichero, " +
			"nombre de archivo, nombre del archivo, ファイル, ファイル名, 文件, 文件名, 文件名称, 檔案名稱, ملف, الملف, اسم الملف",
		"files, file names",
	},
	titleField: {
		"title",
		"titre, titel, título, タイトル, 題名, 标题, 標題, عنوان, العنوان",
		"display title, disp title, preferred title, primary title, main title",
		"object title, obj title, artwork title, work title, item title, titles, name/title, title text, unit title, title proper, " +
			"titre de l'œuvre, werktitel, objekttitel, 作品名, 作品名称, 题名, 題目, 题目, اسم العمل",
		"vernacular name, common name",
		"scientific name, accepted scientific name, taxon name, taxon, species",
		"object name, objname, item name, objektname, désignation, dénomination, bezeichnung, objektbezeichnung, denominación, 名称, 資料名, 藏品名称",
		"headline, xp title",
	},
	creditField: {"credit line, acknowledgement, crédits, crédit photo, ligne de crédit, bildnachweis, nachweis, crédito, créditos, línea de crédito, " +
		"クレジット, 署名, 致谢, المصدر, نسبة العمل"},
	descriptionField: {
		"label text, label copy, gallery label, gallery text, wall label, wall text, wall description, exhibition label, exhibit label, " +
			"public label, public text, public caption, public description, web label, web text, web description, web public description, " +
			"online description, display text, interpretive text, chat label, " +
			"cartel, texte du cartel, labeltext, ausstellungstext, öffentliche beschreibung, cartela, texto de sala, 作品解説, 展示解説, 展签说明",
		"description",
		"beschreibung, descripción, 説明, 解説, 说明, 描述, 简介, 說明, وصف, الوصف",
		"brief description, short description, object description, descrip, kurzbeschreibung, objektbeschreibung",
		"description abstract, abstract, scope and content, scope content",
		"caption, caption abstract, légende, bildunterschrift, leyenda, pie de foto, キャプション",
		"image description, xp subject, xp comment",
	},
	// A collection system's "Location" may be a store, so no other heading stands for where or link.
	altField: {"alt text, image alt text, alternative text, alt text accessibility, texte alternatif, alternativtext, texto alternativo, " +
		"代替テキスト, 替代文本, نص بديل"},
	cropField:  {"cadrage, recadrage, ausschnitt, zuschnitt, recorte, encuadre, トリミング, 切り抜き, 裁剪, قص, الاقتصاص"},
	orderField: {"ordre, reihenfolge, orden, 順序, 順番, 表示順, 顺序, 排序, ترتيب, الترتيب"},
	hiddenField: {
		"hidden, hide, is hidden, masqué, masquée, masquer, caché, cachée, cacher, ausgeblendet, ausblenden, versteckt, verborgen, " +
			"oculto, oculta, ocultar, 非表示, 非公開, 隐藏, 是否隐藏, 隱藏, مخفي, مخفية, إخفاء, " +
			"do not display, do not show, do not publish, don't display, don't show, don't publish, not for display, not for publication, " +
			"not public, hide from public, hide from web, ne pas afficher, ne pas publier, nicht anzeigen, nicht veröffentlichen, no mostrar, no publicar",
		"private, is private, restricted, suppress, suppressed, withdrawn, embargoed, confidential, staff only, internal only, gesperrt, privé, privado",
	},
	publicField: {"is public, public access, public display, public view, publish, published, is published, publishable, publication status, " +
		"publish to web, publish online, publish on web, web publish, web access, approved for web, ok to publish, ok to display, " +
		"show, shown, show online, show on web, show to public, show in kiosk, show on kiosk, display, display online, visible, visibility, " +
		"publier, publié, afficher, öffentlich, veröffentlichen, veröffentlicht, anzeigen, freigabe, público, publicar, publicado, mostrar, " +
		"公開, 公開可否, 表示, 公开, 是否公开, 发布, منشور, للنشر"},
	artistField: {
		"artist, artist display name, display artist, artist name, artists, artist/maker, artiste, künstler, künstlerin, künstler/in, artista, " +
			"作者, 作家, 作家名, 作者名, 艺术家, فنان, الفنان, اسم الفنان",
		"creator, creators, creator name, object creator, maker, makers, maker name, display maker, disp maker, disp maker 1, primary maker, principal maker, " +
			"primary creator maker, creator/maker, event actors, production person, créateur, urheber, hersteller, creador, 制作者, 创作者",
		"attribution",
		"author, authors, contributor author, by-line, xp author, auteur, autor, autora, autoría, photographer, photographe, fotograf, fotógrafo, مؤلف, المؤلف",
	},
	prefixField: {"maker prefix, creator prefix, name prefix, prefix, qualifier, artist qualifier, creator qualifier, maker qualifier, " +
		"attribution qualifier, attribution prefix, precision auteur, zuschreibung"},
	suffixField: {"maker suffix, creator suffix, name suffix"},
	roleField:   {"role, maker role, creator role, primary creator maker role, attribution type, rôle, rolle"},
	dateField: {
		"display date, disp create dt, object date, date text, dated, date made, date original, original date, date of original, " +
			"production date, date of production, date of creation, creation dates, event dates, unit date, " +
			"datation, datierung, datación, 制作年, 制作年代, 年代, 创作年代",
		"date, dates, datum, fecha, 日付, 日期, تاريخ, التاريخ",
		"creation date, date created, created, object creation date, millésime de création, entstehungszeit, entstehungsjahr, fecha de creación",
		"date issued, issued, year, année, jahr, año, 年份, السنة",
	},
	datePrefixField: {"date qualifier, date modifier, production date precision, production date start precision"},
	firstDateField:  {"production date start, production date from, object begin date, creation date earliest, earliest date, date earliest, date start, event start dates, begin year"},
	lastDateField:   {"production date end, production date to, object end date, creation date latest, latest date, date latest, date end, event end dates, end year"},
	mediumField: {
		"medium, medium display, display medium, medium description, medium and materials, object material technique, matériaux techniques, " +
			"materials and techniques, matériaux et techniques, material/technik, material und technik, 技法・材質, 材質・技法, 技法・素材",
		"technique, techniques, technik, técnica, 技法, 媒介, التقنية",
		"material, materials, matériaux, matière, materiales, 材質, 素材, 材质, 质地, 材料, الخامة, المواد",
	},
	copyrightField: {"copyright notice, copyright line, copyright statement, copyright text, copyright credit, credit line repro, thumbnail copyright, " +
		"droits d'auteur, urheberrecht, derechos de autor, 著作権, 版权, 版權, حقوق النشر"},
	rightsField: {
		"rights, rights statement, rights and reproduction, image rights, droits, rechte, bildrechte, derechos, 権利, 权利, حقوق, الحقوق",
		"licence, license, rights license, share license status, lizenz, licencia, ライセンス, 许可, الترخيص",
	},
}

// fillers may be added to the heading of a column that hides, as in "Show on website (Y/N)".
var fillers = strings.Fields("to on in from for the web website site online internet kiosk y/n yes/no flag")

// statusWords are in the heading of a column that may say "Private" or "Draft".
var statusWords = strings.Fields("status statut access visib permission security workflow")

// noteWords are in the heading of a column that is not for visitors.
var noteWords = strings.Fields("note comment remark internal")

// schemas start a heading, as in dc.title and IPTC:By-line, and say nothing of its meaning.
var schemas = strings.Fields("dublin_core_ dcterms_ dwc_ xmp_ dc_ photoshop_ iptc_ exif_ ifd0_ system_")

// The words of a yes or a no. Spreadsheets write their booleans in the language of their menus.
var (
	yes = strings.Fields(`yes y true t on x × ✓ ✔ ○ 〇 ja oui sí si sì sim tak да はい 是 نعم
		wahr vrai verdadero vero verdadeiro waar sant sann sand tosi prawda pravda igaz doğru истина αληθές`)
	no = strings.Fields(`no n false f off - – nein non não nee nej nei nie нет いいえ 否 لا
		falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda hamis yanlış yanliş ложь ψευδές`)
	// These mean the same under any heading.
	hiddenWords = strings.Fields("hidden hide private draft unpublished restricted internal masqué ausgeblendet oculto 非表示 非公開 不可 隐藏")
	shownWords  = strings.Fields("shown show public published visible 表示 公開 可 显示")
)

// doubts are the words of a role that put an artist's name in doubt.
var doubts = strings.Fields(`after attributed ascribed circle copy follower formerly imitator manner possibly probably pupil school studio style workshop
	associated pseudo après attribué atelier école entourage manière suiveur nach zugeschrieben umkreis werkstatt schule nachfolger kopie
	atribuido taller escuela círculo seguidor copia 伝 传`)

// The parts of the folded headings of columns that are likely to name the pictures, and of those that name another object than the row's own.
var (
	keyWords = strings.Fields(`accession inventor inventa objectn objectid objid identifi catalogn cataloguen reference
		image file thumb media photo scan master derivative objectlocation url path 番号 编号 الجرد`)
	otherObjectWords = strings.Fields("parent related artist maker creator constituent donor year count date")
)

func hasAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isLikelyKey(heading string) bool {
	folded := foldHeading(heading)
	isID := slices.Contains([]string{"id", "pid", "ref", "slug", "number"}, folded)
	return (isID || hasAny(folded, keyWords)) && !hasAny(folded, otherObjectWords)
}
