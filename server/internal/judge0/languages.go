package judge0

import (
	"fmt"
	"path"
	"slices"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// judge0IDs holds the ids of Judge0 1.13 and of its hosted service, by the id or alias of a language here.
// Most are for languages that an operator may add.
var judge0IDs = []struct {
	name string
	ids  []int
}{
	{"c", []int{48, 49, 50, 75, 103, 104, 110}}, {"cpp", []int{52, 53, 54, 76, 105}}, {"java", []int{62, 91}},
	{"javascript", []int{63, 93, 97, 102}}, {"python", []int{71, 92, 100, 109, 113}},

	{"assembly", []int{45}}, {"bash", []int{46}}, {"basic", []int{47}}, {"clojure", []int{86}}, {"cobol", []int{77}},
	{"csharp", []int{51}}, {"d", []int{56}}, {"dart", []int{90}}, {"elixir", []int{57}}, {"erlang", []int{58}},
	{"fortran", []int{59}}, {"fsharp", []int{87}}, {"go", []int{60, 95, 106, 107}}, {"groovy", []int{88}},
	{"haskell", []int{61}}, {"kotlin", []int{78, 111}}, {"lisp", []int{55}}, {"lua", []int{64}}, {"objc", []int{79}},
	{"ocaml", []int{65}}, {"octave", []int{66}}, {"pascal", []int{67}}, {"perl", []int{85}}, {"php", []int{68, 98}},
	{"prolog", []int{69}}, {"python2", []int{70}}, {"r", []int{80, 99}}, {"ruby", []int{72}}, {"rust", []int{73, 108}},
	{"scala", []int{81, 112}}, {"sql", []int{82}}, {"swift", []int{83}}, {"typescript", []int{74, 101}}, {"vb", []int{84}},
}

// A LanguageName is a language as lists and submissions show it.
type LanguageName struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

// An offer is one of our languages under one of Judge0's ids.
type offer struct {
	id       int
	language language.Language
}

// Name has the id where Judge0 has a version, which keeps the names distinct and promises no version.
func (o offer) Name() LanguageName {
	return LanguageName{o.id, fmt.Sprintf("%s (Tryout, id %d)", o.language.Name, o.id)}
}

// sourceFile leaves main.py and main.js free for an additional file, as Judge0 does.
func (o offer) sourceFile() string {
	if o.language.Guest != "" {
		return "script" + path.Ext(o.language.Main)
	}
	return o.language.Main
}

func (s *Service) offer(id int) (offer, error) {
	for _, row := range judge0IDs {
		if !slices.Contains(row.ids, id) {
			continue
		}
		l, err := s.options.Catalog.Find(row.name)
		if err != nil {
			return offer{}, fmt.Errorf("language with id %d doesn't exist: this server has no language named %s", id, row.name)
		}
		return offer{id, l}, nil
	}
	return offer{}, fmt.Errorf("language with id %d doesn't exist", id)
}

// Languages lists every id that can be run here. With archived, each also says that it is not.
func (s *Service) Languages(archived bool) []Reply {
	own, list := s.options.Languages.List().Languages, []Reply{}
	for _, row := range judge0IDs {
		l, err := s.options.Catalog.Find(row.name)
		if err != nil || !slices.ContainsFunc(own, func(shown api.Language) bool { return shown.ID == l.ID && shown.Available }) {
			continue
		}
		for _, id := range row.ids {
			reply := Reply{"id": id, "name": offer{id, l}.Name().Name}
			if archived {
				reply["is_archived"] = false
			}
			list = append(list, reply)
		}
	}
	return list
}

// Language describes one id. The commands are null, since only admins may read them.
func (s *Service) Language(id int) (Reply, error) {
	o, err := s.offer(id)
	if err != nil {
		return nil, api.NotFound("unknown_language", "%v", err)
	}
	return Reply{
		"id": id, "name": o.Name().Name, "is_archived": false, "source_file": o.sourceFile(), "compile_cmd": nil, "run_cmd": nil,
	}, nil
}
