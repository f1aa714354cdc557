package staff

// OnStep lets a test interfere in the middle of each change to the captions.
func (s *Service) OnStep(reached func(step string)) { s.folder.OnStep(reached) }
