package statement

// symbols are the commands that stand for fixed text.
var symbols = map[string]string{
	" ": " ", "\n": "\n", ",": "\u202f", ";": " ", "enspace": " ", "quad": " ", "qquad": " ", "par": "\n\n",
	"dots": "…", "ldots": "…", "textbackslash": `\\`, "textasciitilde": `\~`, "textasciicircum": "^", "textunderscore": `\_`,
	"textless": `\<`, "textgreater": `\>`, "textbar": "|", "textendash": "–", "textemdash": "—", "copyright": "©",
	"LaTeX": "LaTeX", "TeX": "TeX", "aa": "å", "AA": "Å", "o": "ø", "O": "Ø", "ae": "æ", "ss": "ß", "i": "i",
}

// accents maps a command to the combining mark that it puts on its argument.
var accents = map[string]string{
	"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", `"`: "\u0308", "r": "\u030a", "v": "\u030c", "c": "\u0327",
}

// ignored gives the number of arguments of the commands that only steer the layout.
var ignored = map[string]int{
	"label": 1, "ref": 1, "vspace": 1, "hspace": 1, "cline": 1, "color": 1, "textcolor": 1, "usepackage": 1,
	"setlength": 2, "addtolength": 2, "setcounter": 2,
	"multicolumn": 2, "multirow": 2, "parbox": 1, "scalebox": 1, "resizebox": 2,
}
