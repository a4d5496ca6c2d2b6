package polygon

// A descriptor is problem.xml.
type descriptor struct {
	Names []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Judging struct {
		InputFile  string    `xml:"input-file,attr"`
		OutputFile string    `xml:"output-file,attr"`
		Runs       int       `xml:"run-count,attr"`
		Testsets   []testset `xml:"testset"`
	} `xml:"judging"`
	Resources []resource `xml:"files>resources>file"`
	Checker   *struct {
		Name   string `xml:"name,attr"`
		Type   string `xml:"type,attr"`
		Source source `xml:"source"`
	} `xml:"assets>checker"`
	Interactor *source   `xml:"assets>interactor>source"`
	Scorer     *struct{} `xml:"assets>scorer"`
	Solutions  []struct {
		Tag    string `xml:"tag,attr"`
		Source source `xml:"source"`
	} `xml:"assets>solutions>solution"`
}

type source struct {
	Path string `xml:"path,attr"`
	Type string `xml:"type,attr"`
}

// A resource with ForTypes is compiled with the programs that Assets names.
type resource struct {
	source
	ForTypes string `xml:"for-types,attr"`
	Main     bool   `xml:"main,attr"`
	Assets   []struct {
		Name string `xml:"name,attr"`
	} `xml:"assets>asset"`
}

type testset struct {
	Name          string  `xml:"name,attr"`
	TimeMS        float64 `xml:"time-limit"`
	MemoryBytes   float64 `xml:"memory-limit"`
	Count         int     `xml:"test-count"`
	InputPattern  string  `xml:"input-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []test  `xml:"tests>test"`
	Groups        []group `xml:"groups>group"`
}

type test struct {
	Sample bool    `xml:"sample,attr"`
	Group  string  `xml:"group,attr"`
	Points float64 `xml:"points,attr"`
}

type group struct {
	Name     string  `xml:"name,attr"`
	Points   float64 `xml:"points,attr"`
	Policy   string  `xml:"points-policy,attr"`
	Feedback string  `xml:"feedback-policy,attr"`
	Needs    []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}
