package art

import "math"

// Icon is one of the project's pictograms.
type Icon uint8

// The icons. The arrows are in the order of puzzle's directions.
const (
	NoIcon Icon = iota
	ArrowUp
	ArrowDown
	ArrowLeft
	ArrowRight
	Again
	Bulb
	Check
	Clock
	Code
	Contrast
	Cross
	Edges
	Eye
	Flag
	Gallery
	Globe
	GridLines
	Hand
	Home
	JigsawGame
	LargeText
	Lines
	More
	Muted
	Numbers
	OneStar
	TwoStars
	ThreeStars
	People
	Person
	PlaceGame
	Play
	Rise
	Rest
	SlideGame
	Sound
	Speech
	Tidy
	Undo
	ZoomIn
	ZoomOut

	Buttons
	Chart
	Crop
	Erase
	Exhibits
	Info
	Lock
	Minus
	Phone
	Plus
	Power
	Ruler
	Sliders
	Stick
	Sun
	Target
	Warning
	WiFi

	icons
)

func speaker() stroke {
	return polygon(3.5, 9.5, 7, 9.5, 11.5, 5.5, 11.5, 18.5, 7, 14.5, 3.5, 14.5).fill()
}

var drawings = [icons][]stroke{
	ArrowUp:    {line(12, 19, 12, 5).wide(2.6), line(6, 11, 12, 5, 18, 11).wide(2.6)},
	ArrowDown:  {line(12, 5, 12, 19).wide(2.6), line(6, 13, 12, 19, 18, 13).wide(2.6)},
	ArrowLeft:  {line(19, 12, 5, 12).wide(2.6), line(11, 6, 5, 12, 11, 18).wide(2.6)},
	ArrowRight: {line(5, 12, 19, 12).wide(2.6), line(13, 6, 19, 12, 13, 18).wide(2.6)},
	Again:      {line().arc(12, 12, 8, 15, 320).to(20, 9), line(20, 4, 20, 9, 15, 9)},
	Bulb:       {line(9.3, 16.5).arc(12, 9.3, 6.3, 125, 415).to(14.7, 16.5, 9.3, 16.5), line(10, 20.3, 14, 20.3)},
	Check:      {line(5.5, 12.5, 10, 17, 18.5, 7.5).wide(3)},
	Clock:      {circle(12, 12, 9), line(12, 7, 12, 12, 15.5, 14)},
	Contrast:   {circle(12, 12, 9), line().arc(12, 12, 9, -90, 90).to(12, 3).fill()},
	Cross:      {line(6, 6, 18, 18), line(18, 6, 6, 18)},
	Code: {
		rect(4, 4, 10, 10), rect(14, 4, 20, 10), rect(4, 14, 10, 20), dot(14.5, 14.5, 1.4), dot(19.5, 14.5, 1.4), dot(17, 17, 1.4), dot(14.5, 19.5, 1.4), dot(19.5, 19.5, 1.4),
	},
	ZoomIn:  {circle(10.5, 10.5, 7), line(15.8, 15.8, 21, 21).wide(2.6), line(7.5, 10.5, 13.5, 10.5), line(10.5, 7.5, 10.5, 13.5)},
	ZoomOut: {circle(10.5, 10.5, 7), line(15.8, 15.8, 21, 21).wide(2.6), line(7.5, 10.5, 13.5, 10.5)},
	Speech:  {line().arc(12, 12, 8, 180, 360).to(20, 16), line(4, 12, 4, 16), rect(4, 14, 7.5, 20).fill(), rect(16.5, 14, 20, 20).fill()},
	Edges:   {rect(4, 4, 20, 20).wide(3), dot(12, 12, 1.2)},
	Flag:    {line(6, 21, 6, 3.5), polygon(6, 4.5, 19, 4.5, 15.8, 9, 19, 13.5, 6, 13.5).fill()},
	JigsawGame: {
		line(3.5, 7.5, 8.3, 7.5).arc(10, 5, 2.7, 128, 412).to(11.7, 7.5, 16.5, 7.5, 16.5, 12.3).arc(19, 14, 2.7, 218, 502).
			to(16.5, 15.7, 16.5, 20.5, 11.7, 20.5).arc(10, 18, 2.7, 52, -232).to(8.3, 20.5, 3.5, 20.5, 3.5, 7.5).fill().wide(1),
	},
	Tidy: {
		rect(3.5, 5.5, 6.5, 8.5).fill(), rect(10.5, 5.5, 13.5, 8.5).fill(), rect(17.5, 5.5, 20.5, 8.5).fill(),
		rect(3.5, 15.5, 6.5, 18.5).fill(), rect(10.5, 15.5, 13.5, 18.5).fill(), rect(17.5, 15.5, 20.5, 18.5).fill(),
	},
	Eye:       {line().arc(12, 16.5, 11, 204, 336).arc(12, 7.5, 11, 24, 156), dot(12, 12, 3.3)},
	Gallery:   {rect(3, 4.5, 21, 19.5), line(3, 17, 9, 11.5, 14, 16, 16.5, 14, 21, 17.5), dot(16, 9, 1.7)},
	Globe:     {circle(12, 12, 9), line(3, 12, 21, 12), line().arc(3.9, 12, 12.1, -48, 48).arc(20.1, 12, 12.1, 132, 228)},
	GridLines: {rect(4, 4, 20, 20), line(9.3, 4, 9.3, 20), line(14.7, 4, 14.7, 20), line(4, 9.3, 20, 9.3), line(4, 14.7, 20, 14.7)},
	Hand: {
		line(9.6, 3.2, 9.6, 14).wide(3.2), line(13.05, 10, 13.05, 14).wide(3.1), line(16.4, 10.9, 16.4, 14).wide(3),
		line(19.55, 12.2, 19.55, 16).wide(2.7), line(4.6, 14.2, 10.2, 20.4).wide(3),
		line(9, 14, 19.95, 14).arc(15.45, 17.3, 4.5, 0, 90).to(12, 21.8, 9, 19.6, 9, 14).fill(),
	},
	Home:       {polygon(4, 10.5, 12, 3.5, 20, 10.5, 20, 20, 14.7, 20, 14.7, 14, 9.3, 14, 9.3, 20, 4, 20)},
	LargeText:  {line(10.5, 19, 16, 4.5, 21.5, 19), line(12.4, 14.5, 19.6, 14.5), line(2, 19, 5, 11, 8, 19).wide(1.6), line(3.1, 16.6, 6.9, 16.6).wide(1.6)},
	Lines:      {line(4, 6, 20, 6), line(4, 12, 20, 12), line(4, 18, 14, 18)},
	More:       {dot(5, 12, 2), dot(12, 12, 2), dot(19, 12, 2)},
	Muted:      {speaker(), line(16, 9.5, 21, 14.5), line(21, 9.5, 16, 14.5)},
	Numbers:    {line(3.5, 8.5, 7, 6, 7, 18), line().arc(16, 9.6, 3.6, 185, 400).to(12.4, 18, 20, 18)},
	OneStar:    {star(12, 12.7, 6.5)},
	TwoStars:   {star(6.3, 12.7, 5), star(17.7, 12.7, 5)},
	ThreeStars: {star(12, 7, 4.9), star(6, 17, 4.9), star(18, 17, 4.9)},
	People:     {circle(9, 8, 3.5), line().arc(9, 20.5, 6, 185, 355), line().arc(15, 8, 3.5, -65, 65), line().arc(15.5, 20.5, 6, 295, 355)},
	Person:     {dot(12, 4.4, 2.3), line(4.5, 8.3, 12, 9.5, 19.5, 8.3), line(12, 9.5, 12, 14).wide(3), line(8.5, 21, 12, 13.5, 15.5, 21)},
	PlaceGame:  {polygon(3, 7, 10, 7, 10, 14, 17, 14, 17, 21, 3, 21), line(3, 14, 10, 14, 10, 21), polygon(15.5, 2.5, 21.5, 4, 20, 10, 14, 8.5).fill()},
	Play:       {polygon(8, 5, 19, 12, 8, 19).fill()},
	Rise:       {line(3, 20, 9, 20, 9, 15.5, 15, 15.5, 15, 11, 21, 11), line(4.5, 12, 11.5, 4), line(7, 4, 11.5, 4, 11.5, 8.5)},
	Rest:       {circle(12, 12, 9), line(9.7, 8.7, 9.7, 15.3), line(14.3, 8.7, 14.3, 15.3)},
	SlideGame: {
		rect(4, 4, 10, 10).fill(), rect(14, 4, 20, 10).fill(), rect(4, 14, 10, 20).fill(), line(14, 17, 20.5, 17), line(17.8, 14.2, 20.6, 17, 17.8, 19.8),
	},
	Buttons:  {polygon(9, 3, 15, 3, 15, 9, 21, 9, 21, 15, 15, 15, 15, 21, 9, 21, 9, 15, 3, 15, 3, 9, 9, 9)},
	Chart:    {line(3, 20, 21, 20), line(6.5, 16, 6.5, 12).wide(3), line(12, 16, 12, 5).wide(3), line(17.5, 16, 17.5, 9).wide(3)},
	Crop:     {line(7, 3, 7, 17, 21, 17), line(3, 7, 17, 7, 17, 21)},
	Erase:    {polygon(2.5, 12, 8, 5.5, 21, 5.5, 21, 18.5, 8, 18.5), line(11.5, 9.5, 16.5, 14.5), line(16.5, 9.5, 11.5, 14.5)},
	Info:     {circle(12, 12, 9), line(12, 11.5, 12, 16.5), dot(12, 7.8, 1.3)},
	Lock:     {rect(5, 11, 19, 21), line(8, 11).arc(12, 7.5, 4, 180, 360).to(16, 11), dot(12, 16, 1.5)},
	Minus:    {line(5, 12, 19, 12).wide(2.4)},
	Phone:    {rect(6.5, 2.5, 17.5, 21.5), line(11, 18, 13, 18)},
	Plus:     {line(5, 12, 19, 12).wide(2.4), line(12, 5, 12, 19).wide(2.4)},
	Power:    {line().arc(12, 13, 8, -52, 232), line(12, 3, 12, 12)},
	Ruler:    {rect(2.5, 7.5, 21.5, 16.5), line(7.3, 7.5, 7.3, 11), line(12, 7.5, 12, 12.5), line(16.7, 7.5, 16.7, 11)},
	Exhibits: {rect(3, 9, 17, 20), line(7, 5, 21, 5, 21, 16)},
	Sliders:  {line(3, 7, 21, 7), line(3, 17, 21, 17), dot(8.5, 7, 3), dot(15.5, 17, 3)},
	Stick:    {rect(6.5, 9, 17.5, 21.5), line(8.5, 9, 8.5, 2.5, 15.5, 2.5, 15.5, 9), line(11, 5.8, 13, 5.8)},
	Sun: {
		circle(12, 12, 4), line(12, 2.5, 12, 4.5), line(12, 19.5, 12, 21.5), line(2.5, 12, 4.5, 12), line(19.5, 12, 21.5, 12),
		line(5.3, 5.3, 6.7, 6.7), line(17.3, 17.3, 18.7, 18.7), line(5.3, 18.7, 6.7, 17.3), line(17.3, 6.7, 18.7, 5.3),
	},
	Target:  {circle(12, 12, 6.5).wide(1.2), line(12, 2.5, 12, 21.5).wide(.8), line(2.5, 12, 21.5, 12).wide(.8)},
	Warning: {polygon(12, 3.5, 21.5, 20, 2.5, 20), line(12, 10, 12, 13.5), dot(12, 16.8, 1.1)},
	WiFi:    {line().arc(12, 19, 13.5, 225, 315), line().arc(12, 19, 9, 225, 315), line().arc(12, 19, 4.5, 225, 315), dot(12, 19, 1.3)},
	Sound:   {speaker(), line().arc(12, 12, 4.7, -42, 42), line().arc(12, 12, 9, -45, 45)},
	Undo:    {line(8.5, 4.5, 4, 9, 8.5, 13.5), line(4, 9).arc(14.5, 14.3, 5.3, -90, 90).to(10, 19.6)},
}

func star(x, y, radius float64) stroke {
	var points []float64
	for i := range 10 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		reach := radius
		if i%2 == 1 {
			reach *= .47 // between two points
		}
		points = append(points, x+reach*sin, y-reach*cos)
	}
	return polygon(points...).fill().wide(1)
}
