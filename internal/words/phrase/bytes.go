package phrase

// Bytes returns a size in gigabytes, or in megabytes rounded up.
func Bytes[N int64 | uint64](size N) Phrase {
	if size >= 1e9 {
		return New("%.1f GB", float64(size)/1e9)
	}
	return New("%d MB", (size+999_999)/1e6)
}
