package exhibit

// Trash is what has been deleted, and can still be brought back.
type Trash struct {
	// Pictures are newest first.
	Pictures []Deleted
	Bytes    int64
}

// Deleted is a picture in the Trash.
type Deleted struct {
	// Ticket brings it back, or removes it for good.
	Ticket string
	// Name and Title are as they were when it was deleted.
	Name, Title string
	Bytes       int64
	HasPreview  bool
	// IsRecording is set for a picture's recording that was replaced or deleted alone. The Title is that picture's.
	IsRecording bool
}
