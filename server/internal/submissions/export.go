package submissions

import (
	"archive/zip"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/sheet"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const exportBatch = 500

// WriteCSV writes a table of best scores that a spreadsheet opens as it is.
func WriteCSV(w io.Writer, results api.Results) error {
	header := []string{"\uFEFFusername", "name"} // without the mark, Excel does not take the text for UTF-8
	for _, problem := range results.Problems {
		header = append(header, sheet.Text(problem))
	}
	records := [][]string{append(header, "total")}
	for _, r := range results.Rows {
		record, total := []string{sheet.Text(label(r.User)), sheet.Text(r.User.Name)}, 0.0
		for _, problem := range results.Problems {
			cell := ""
			if standing, ok := r.Standings[problem]; ok {
				cell, total = numberCell(standing.Score), total+standing.Score
			}
			record = append(record, cell)
		}
		records = append(records, append(record, numberCell(total)))
	}
	return csv.NewWriter(w).WriteAll(records)
}

func numberCell(score float64) string { return strconv.FormatFloat(score, 'g', 12, 64) }

// label names a guest too. The bracket keeps that apart from any username.
func label(person api.Person) string {
	return cmp.Or(person.Username, fmt.Sprintf("guest (%.8s)", person.ID))
}

// folderOf writes a learning platform's "lti:…" as a guest's label is written, since Windows refuses a colon in a name.
func folderOf(person api.Person) string {
	if kind, id, found := strings.Cut(person.Username, ":"); found {
		return fmt.Sprintf("%s (%s)", kind, id)
	}
	return label(person)
}

// Sources returns a function that writes a ZIP of every submission to these problems, or to all that the caller teaches.
func (s *Service) Sources(caller auth.Caller, problems []string) (write func(io.Writer) error, err error) {
	if problems, err = s.chooseTaught(caller, problems); err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, problem := range problems {
			if err := s.archiveProblem(archive, problem, caller.Course); err != nil {
				return err
			}
		}
		return archive.Close()
	}, nil
}

// archiveProblem reads in batches, so that a slow download holds neither a connection nor much memory.
func (s *Service) archiveProblem(archive *zip.Writer, problem, course string) error {
	for after := int64(0); ; {
		rows, err := store.All(s.DB, rowFields,
			selectRows+`WHERE s.problem_id = ? AND s.seq > ? AND `+store.InReach+` ORDER BY s.seq LIMIT ?`, problem, after, course, exportBatch)
		if err != nil || len(rows) == 0 {
			return err
		}
		for _, r := range rows {
			if err := s.archiveOne(archive, r); err != nil {
				return err
			}
			after = r.seq
		}
	}
}

func (s *Service) archiveOne(archive *zip.Writer, r row) error {
	source, err := s.source(r.seq)
	if err != nil {
		return err
	}
	folder := path.Join(r.Problem, folderOf(r.User),
		fmt.Sprintf("%s_%d_%s", r.CreatedAt.Format("2006-01-02T150405Z"), r.seq, cmp.Or(string(r.Verdict), "pending")))
	files := source.Files
	if source.Answer != nil {
		files = []api.File{{Name: "answer.txt", Content: *source.Answer}}
	} else if len(files) == 0 {
		files = []api.File{{Content: source.Code}}
	}
	l, _ := s.Problems.Languages().Find(r.Language) // it may have been removed
	for _, file := range files {
		name := path.Join(folder, cmp.Or(file.Name, l.Main, "main.txt"))
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: r.CreatedAt})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, file.Content); err != nil {
			return err
		}
	}
	return nil
}
