package api

import "time"

// LTISettings describe a learning platform to the server. Issuer and ClientID never change.
type LTISettings struct {
	Name        string   `json:"name"`
	Issuer      string   `json:"issuer"`
	ClientID    string   `json:"client_id"`
	Deployments []string `json:"deployments"`
	AuthURL     string   `json:"auth_url"`
	TokenURL    string   `json:"token_url"`
	KeysURL     string   `json:"keys_url"`
	// TokenAudience is for a platform that wants another audience than TokenURL in a request for a token.
	TokenAudience string `json:"token_audience,omitempty"`
	// InstitutionRoles is for a platform that names roles in a course with the institution's vocabulary.
	InstitutionRoles bool `json:"institution_roles,omitempty"`
}

// An LTIPlatform is a registered platform.
type LTIPlatform struct {
	ID       string      `json:"id"`
	Settings LTISettings `json:"settings"`
	// UnknownDeployment is that of the last genuine launch which was refused for its deployment.
	UnknownDeployment string `json:"unknown_deployment,omitempty"`
}

// LTITool holds the addresses that a platform needs.
type LTITool struct {
	LoginURL  string `json:"login_url"`
	LaunchURL string `json:"launch_url"`
	KeysURL   string `json:"keys_url"`
}

// LTIOverview is all that an admin manages.
type LTIOverview struct {
	Tool      LTITool       `json:"tool"`
	Platforms []LTIPlatform `json:"platforms"`
	// Failing counts the grades that platforms have not accepted. Failures holds the first hundred.
	Failing  int        `json:"failing"`
	Failures []LTIGrade `json:"failures"`
}

// An LTIGrade is one student's grade for one activity, and how its delivery stands.
type LTIGrade struct {
	User    Person `json:"user"`
	Course  string `json:"course"`
	Problem string `json:"problem"`
	// Percent is the best score. It is absent until there is a verdict.
	Percent *float64 `json:"percent,omitempty"`
	// Delivered says that the platform has accepted that score.
	Delivered bool `json:"delivered"`
	// Error says why the last try failed. A student is not told.
	Error   string    `json:"error,omitempty"`
	RetryAt time.Time `json:"retry_at,omitzero"`
}

// LTIGrades are those of an activity, by name.
type LTIGrades struct {
	Grades []LTIGrade `json:"grades"`
}

// An LTIInvitation lets one platform register itself.
type LTIInvitation struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// An LTIRegistration holds the parameters with which a platform opened an invitation.
type LTIRegistration struct {
	Invitation    string `json:"invitation"`
	Configuration string `json:"openid_configuration"`
	Token         string `json:"registration_token,omitempty"`
}

// An LTILogin holds the parameters with which a platform began a login.
type LTILogin struct {
	Issuer        string `json:"iss"`
	LoginHint     string `json:"login_hint"`
	MessageHint   string `json:"lti_message_hint,omitempty"`
	ClientID      string `json:"client_id,omitempty"`
	Deployment    string `json:"lti_deployment_id,omitempty"`
	StorageTarget string `json:"lti_storage_target,omitempty"`
}

// An LTIRedirect sends the browser to the platform. It keeps Proof meanwhile, and shows it with the launch.
type LTIRedirect struct {
	URL   string `json:"url"`
	State string `json:"state"`
	Proof string `json:"proof"`
}

// LTIStorage is the platform's window that keeps values for a frame with no storage of its own.
type LTIStorage struct {
	Origin string `json:"origin"`
	// Frame is empty if the platform offers none.
	Frame string `json:"frame"`
}

// An LTILaunchRequest holds the form that a platform posted, and the proof of its login.
type LTILaunchRequest struct {
	IDToken          string `json:"id_token,omitempty"`
	State            string `json:"state,omitempty"`
	Proof            string `json:"proof,omitempty"`
	Error            string `json:"error,omitempty"`
	ErrorDescription string `json:"error_description,omitempty"`
	// Version is sent only by LTI 1.1.
	Version string `json:"lti_version,omitempty"`
}

// An LTILaunch is a session in a course. Its user is a teacher if they instruct that course.
type LTILaunch struct {
	Session Session `json:"session"`
	Course  string  `json:"course"`
	// Problem is the activity's. It is absent when an instructor has come to choose one.
	Problem string `json:"problem,omitempty"`
	// Graded says that the platform takes scores for the activity.
	Graded bool   `json:"graded"`
	Locale string `json:"locale,omitempty"`
	// ReturnURL leads back to the course, if the platform gave a way.
	ReturnURL string `json:"return_url,omitempty"`
}

// An LTIChoice names the problem to add to the course, or none to cancel.
type LTIChoice struct {
	Problem string `json:"problem,omitempty"`
}

// An LTILink is for the browser to post to URL, as the field JWT.
type LTILink struct {
	URL string `json:"url"`
	JWT string `json:"jwt"`
}
