package vips

import "io"

// pngSignal reads the cICP chunk, which comes before the pixels.
func pngSignal(data *io.SectionReader) signal {
	const signatureSize, chunkOverhead, maxChunks = 8, 12, 1000
	at := int64(signatureSize)
	for range maxChunks {
		switch string(bytesAt(data, at+4, 4)) {
		case "cICP":
			return signal{primaries(numberAt(data, at+8, 1)), transfer(numberAt(data, at+9, 1))}
		case "IDAT":
			return signal{}
		}
		at += numberAt(data, at, 4) + chunkOverhead
	}
	return signal{}
}
