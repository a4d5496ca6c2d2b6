package api

import "time"

// Role is a rank. Each includes the rights of those before it.
type Role string

// The roles, lowest first.
const (
	RoleGuest     Role = "guest"
	RoleUser      Role = "user"
	RoleTeacher   Role = "teacher"
	RoleAdmin     Role = "admin"
	RoleSuperuser Role = "superuser"
)

// A Person names a user or a guest. A guest has no username.
type Person struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Name     string `json:"name"`
}

// A User is an account.
type User struct {
	Person
	Role   Role `json:"role"`
	Banned bool `json:"banned,omitempty"`
	// ParallelSubmissions lifts the rule of one unfinished submission a person.
	ParallelSubmissions bool      `json:"parallel_submissions,omitempty"`
	CreatedAt           time.Time `json:"created_at"`
}

// Users is a page of accounts, by username.
type Users struct {
	Users []User `json:"users"`
	// Next, given as ?after=, fetches the following page. It is absent on the last.
	Next string `json:"next,omitempty"`
}

// A Registration creates one's own account and signs in.
type Registration struct {
	Login
	Name     string `json:"name,omitempty"`
	JoinCode string `json:"join_code,omitempty"`
}

// A Setup creates the first superuser with the token of the link that the first start prints.
type Setup struct {
	Login
	Name  string `json:"name,omitempty"`
	Token string `json:"token"`
}

// A NewUser is an account that someone of a higher role creates. Without a password, one is generated.
type NewUser struct {
	Username string `json:"username"`
	Name     string `json:"name,omitempty"`
	Password string `json:"password,omitempty"`
	Role     Role   `json:"role,omitempty"`
}

// Credentials are an account with its generated password, which is shown only this once.
type Credentials struct {
	User     User   `json:"user"`
	Password string `json:"password,omitempty"`
}

// A Roster lists the accounts made from a class list.
type Roster struct {
	Accounts []Credentials `json:"accounts"`
}

// A UserChange alters the fields that are present.
type UserChange struct {
	Name                *string `json:"name,omitempty"`
	Role                *Role   `json:"role,omitempty"`
	Banned              *bool   `json:"banned,omitempty"`
	ParallelSubmissions *bool   `json:"parallel_submissions,omitempty"`
}

// A PasswordChange replaces one's own password and ends one's other sessions.
type PasswordChange struct {
	Current string `json:"current"`
	New     string `json:"new"`
}

// A NewJoinCode asks for a code with which a class can register.
type NewJoinCode struct {
	Label string `json:"label,omitempty"`
	// Seats is 500 by default, and Days 14.
	Seats int `json:"seats,omitempty"`
	Days  int `json:"days,omitempty"`
}

// A JoinCode lets up to Seats people register, from any address.
type JoinCode struct {
	Code      string    `json:"code"`
	Label     string    `json:"label"`
	Seats     int       `json:"seats"`
	Used      int       `json:"used"`
	ExpiresAt time.Time `json:"expires_at"`
}

// JoinCodes lists the caller's codes.
type JoinCodes struct {
	JoinCodes []JoinCode `json:"join_codes"`
}
