package lti

import (
	"crypto/rand"
	"encoding/base64"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/origin"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	loginLife = 10 * time.Minute
	// The purposes of tokens, with their claims.
	stateToken = "lti_state" // platform ID, nonce, expiry, storage frame
	proofToken = "lti_proof" // nonce
)

// A login is a launch in progress. Anyone can begin one, so it is signed into the state and stored nowhere.
type login struct {
	platform     api.LTIPlatform
	nonce        string
	expiresAt    time.Time
	storageFrame string
}

// Login answers a platform's initiation. Whoever is given the state can read it from an address,
// but the proof goes to this browser alone: that does the work of a cookie, which a frame may not have.
func (s *Service) Login(server string, initiation api.LTILogin) (api.LTIRedirect, error) {
	if initiation.Issuer == "" || initiation.LoginHint == "" || len(initiation.StorageTarget) > maxIdentifier {
		return api.LTIRedirect{}, refuse("not_a_launch", "This is not an LTI 1.3 login, which has iss and login_hint. "+
			"Open the activity from the course; the platform's tool address must be %s.", toolAt(server).LaunchURL)
	}
	p, err := s.initiator(initiation)
	if err != nil {
		return api.LTIRedirect{}, err
	}
	address, err := url.Parse(p.Settings.AuthURL)
	if err != nil {
		return api.LTIRedirect{}, err
	}
	nonce := rand.Text()
	state := s.options.Signer.Sign(stateToken, p.ID, nonce, strconv.FormatInt(time.Now().Add(loginLife).Unix(), 10),
		base64.RawURLEncoding.EncodeToString([]byte(initiation.StorageTarget)))
	query := address.Query()
	for name, value := range map[string]string{
		"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none",
		"client_id": p.Settings.ClientID, "redirect_uri": toolAt(server).LaunchURL, "state": state, "nonce": nonce,
		"login_hint": initiation.LoginHint, "lti_message_hint": initiation.MessageHint,
	} {
		if value != "" {
			query.Set(name, value)
		}
	}
	address.RawQuery = query.Encode()
	return api.LTIRedirect{URL: address.String(), State: state, Proof: s.options.Signer.Sign(proofToken, nonce)}, nil
}

// initiator finds the registration that a login is for. A platform need not name more than its issuer.
func (s *Service) initiator(initiation api.LTILogin) (api.LTIPlatform, error) {
	found, err := store.All(s.options.DB, platformFields, selectPlatforms+`WHERE issuer = ? AND ? IN ('', client_id)`,
		initiation.Issuer, initiation.ClientID)
	if err != nil {
		return api.LTIPlatform{}, err
	}
	if len(found) == 0 {
		return api.LTIPlatform{}, refuse("unknown_platform", "No platform is registered with the issuer %.200q and the client ID %.200q. "+
			"Add it in Tryout's admin page with exactly these.", initiation.Issuer, initiation.ClientID)
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(p api.LTIPlatform) bool { return !slices.Contains(p.Settings.Deployments, initiation.Deployment) })
	}
	if len(found) != 1 {
		return api.LTIPlatform{}, refuse("unknown_platform", "The issuer %.200q is registered more than once, and its login does not say "+
			"for which client ID. Remove the spare registrations in Tryout's admin page.", initiation.Issuer)
	}
	return found[0], nil
}

func (s *Service) resume(state string) (l login, err error) {
	claims := s.options.Signer.Verify(stateToken, state)
	if claims == nil {
		return l, refuse("state", "The launch does not carry the state of a login that began here. "+
			"The platform must send people to the tool's login address first.")
	}
	expiry, _ := strconv.ParseInt(claims[2], 10, 64)          // it is signed
	frame, _ := base64.RawURLEncoding.DecodeString(claims[3]) // and so is this
	l = login{nonce: claims[1], expiresAt: time.Unix(expiry, 0), storageFrame: string(frame)}
	if time.Now().After(l.expiresAt) {
		return l, refuse("stale", "This login began over %.0f minutes ago. Open the activity again.", loginLife.Minutes())
	}
	l.platform, err = findPlatform(s.options.DB, claims[0])
	return l, err
}

// Storage says where a browser may keep a login's proof if it cannot itself. The origin comes from the registration:
// a page that chose it could hand the frame another person's proof.
func (s *Service) Storage(state string) (api.LTIStorage, error) {
	l, err := s.resume(state)
	return api.LTIStorage{Origin: origin.Of(l.platform.Settings.AuthURL), Frame: l.storageFrame}, err
}

// finish uses up the login's nonce.
func (l login) finish(tx *store.Tx) error {
	// The margin covers a launch that was checked just before its login ran out.
	if err := tx.Exec(`DELETE FROM lti_nonces WHERE expires_at < ?`, time.Now().Add(-loginLife).UnixMilli()); err != nil {
		return err
	}
	added, err := tx.Count(`INSERT INTO lti_nonces (nonce, expires_at) VALUES (?, ?) ON CONFLICT DO NOTHING`, l.nonce, l.expiresAt.UnixMilli())
	if err == nil && added == 0 {
		return refuse("stale", "This launch has been used already. Open the activity again.")
	}
	return err
}
