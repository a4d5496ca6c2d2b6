package polygon

import (
	"cmp"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/statement"
)

var languageCodes = map[string]string{
	"english": "en", "russian": "ru", "chinese": "zh", "ukrainian": "uk", "spanish": "es", "portuguese": "pt",
	"french": "fr", "german": "de", "italian": "it", "polish": "pl", "japanese": "ja", "korean": "ko",
	"vietnamese": "vi", "kazakh": "kk", "uzbek": "uz", "turkish": "tr", "arabic": "ar", "persian": "fa",
}

// sections lists a statement's files with their headings. The tutorial stays private.
var sections = []struct{ file, english, russian, chinese string }{
	{"legend", "", "", ""},
	{"input", "Input", "Входные данные", "输入格式"},
	{"output", "Output", "Выходные данные", "输出格式"},
	{"interaction", "Interaction", "Протокол взаимодействия", "交互方式"},
	{"scoring", "Scoring", "Система оценки", "评分方式"},
	{"notes", "Notes", "Примечание", "说明"},
}

func (r *reader) statements() {
	for _, name := range r.Names {
		if r.p.Title == "" || name.Language == "english" {
			r.p.Title = name.Value
		}
	}
	for _, dir := range r.root.Get("statement-sections").Children() {
		language := strings.ToLower(dir.Name())
		tex := statement.TeX{Picture: statement.Pictures(r.p, dir)}
		var page statement.Page
		for _, s := range sections {
			heading := cmp.Or(map[string]string{"russian": s.russian, "chinese": s.chinese}[language], s.english)
			page.Add(heading, tex.Markdown(dir.Get(s.file+".tex").Text()))
			if s.file == "interaction" && r.Interactor != nil {
				addExamples(&page, dir)
			}
		}
		tex.WarnOmitted(dir)
		page.Store(r.p, cmp.Or(languageCodes[language], language))
	}
}

// addExamples shows the two sides of each sample interaction, which its test does not hold.
func addExamples(page *statement.Page, dir pack.Node) {
	for _, file := range dir.Children() {
		if strings.EqualFold(file.Stem(), "example") && file.IsFile() {
			page.Add("Example: the judge writes", statement.Code(file.Text()))
			page.Add("Example: your program writes", statement.Code(dir.Get(file.Name()+".a").Text()))
		}
	}
}
