package grid

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// A Role is what a column holds.
type Role string

// The roles that a user may give a column.
const (
	Deck      Role = "deck"
	Share     Role = "share"
	MyWin     Role = "my_win" // never the deck's own win rate
	Games     Role = "games"
	Seen      Role = "seen"
	Cuts      Role = "cuts"
	Archetype Role = "archetype"
	Card      Role = "card"
	Against   Role = "against"
	Gain      Role = "gain"
	Max       Role = "max"
	Copies    Role = "copies"
)

// Choosable lists those roles.
var Choosable = []Role{Deck, Share, MyWin, Games, Seen, Cuts, Archetype, Card, Against, Gain, Max, Copies}

// The roles that are found only by their headings.
const (
	Count     Role = "count"
	DeckType  Role = "deck archetype"
	MyGames   Role = "my games"
	Player    Role = "deck played"
	Opponent  Role = "opponent"
	WinRate   Role = "win rate"
	Record    Role = "record"
	Wins      Role = "wins"
	Losses    Role = "losses"
	Draws     Role = "draws"
	Rank      Role = "rank"
	Sideboard Role = "sideboard"
)

// standIns say what serves where a role has no column. A table with no shares may count its decks.
var standIns = map[Role][]Role{Share: {Count, Games}, Deck: {DeckType}, Against: {DeckType}, Games: {MyGames}}

// headings gives what a role may be called besides its own name, in the form
// that [bare] leaves, with * for any text. They are in no order.
var headings = map[Role]string{
	Deck:     "deckname decktitle opponent opponentdeck name matchup 套牌 套牌名* 对手 对手套牌 对手套牌名* 名[称字]",
	DeckType: "archetype archetypes archetypename 套牌类型 原型",
	Share: "meta meta[0-9]* field *share* playrate pickrate usagerate usage popularity presence frequency *anteil % " +
		"weight ofmeta ofthemeta offield ofthefield *占比* *占有率 *份额 *比例 *使用率 *出场率 百分比 权重",
	Count: "deckcount playercount decks players pilots entries n*ofdecks n*ofplayers numdecks numplayers anzahl " +
		"*人数 数量 套数",
	MyWin: "my*win my*wr my*winrate my*winrate[va]* my*winrateg*1 my*winratepreboard our*win our*winrate " +
		"我*winrate base basewin basewinrate 基础winrate",
	Games: "game gamecount gamescount gamesplayed matches matchcount matchesplayed sample samples samplesize " +
		"totalgames totalmatches numgames numberofgames numberofmatches 场次 场数 局数 对局 对局数 样本 样本[量数]",
	MyGames:   "my*games my*gamecount my*matches my*matchcount n 我*场[次数] 我*局数",
	Seen:      "cardseen cardsseen cardsdrawn seencards draws *[见看到抽抓的]牌 *[见看到抽抓的][牌张]数",
	Cuts:      "cut maxcut maxcuts out maxout *cardsout cardout sideout boardout *换出 *换出张数",
	Archetype: "*archetype archetypes type decktype supertype group category strategy *类[型别] *分类 原型 流派",

	Card: "cards cardname sideboardcard sbcard name karte 卡 牌 卡牌 单卡 备牌 *[卡牌]名 *[卡牌]名[称字] 名[称字]",
	Against: "vs versus gegen *against deck againstdeck vsdeck targetdeck opponent opponentdeck matchup target " +
		"针对 对抗 克制 *套牌 对手",
	Gain: "*gain gainin* *gainp[opt]* *boost bonus *improvement *increase *delta uplift " +
		"*提升 *增益 *收益 *加成 *增加 *提高",
	Max:       "maxcopies maxcount limit copylimit *上限 最[多大] 最[多大]张数 最[多大]数量",
	Copies:    "count qty quantity amount number n # anzahl 数量 张数",
	Sideboard: "sideboarded issideboard insideboard board section zone",

	Player: "deck deck[1a] deckname archetype archetype[1a] archetypename mydeck myarchetype playerdeck hero herodeck " +
		"套牌 我 我套牌",
	Opponent: "opponentdeck opponentdeckname opponentarchetype opponentname opp oppdeck vs vsdeck versus against " +
		"againstdeck villain villaindeck enemy enemydeck deck[2b] archetype[2b] 对手 对手套牌",
	WinRate: "win wr *winrate* matchwin matchwr gamewin gamewr overallwin overallwr totalwin avgwin",
	Record:  "wl wl[dt] 战绩",
	Wins:    "won w 胜 胜场",
	Losses:  "loss lost l 负 负场",
	Draws:   "draw tie ties d t 平 平局",
	Rank:    "place tier # no 排名",
}

var (
	// decoration is a remark in brackets, the word percent, or anything but a letter or a digit.
	decoration = regexp.MustCompile(`[(\[].*[)\]]|percent(age)?|pct|[^\pL\d]`)

	simplified = strings.NewReplacer("組", "组", "對", "对", "稱", "称", "類", "类", "別", "别", "佔", "占", "額", "额",
		"場", "场", "權", "权", "數", "数", "勝", "胜", "負", "负", "礎", "础", "樣", "样", "見", "见", "張", "张", "換", "换",
		"單", "单", "備", "备", "針", "针", "戰", "战", "績", "绩")
	synonyms = strings.NewReplacer("胜率", "winrate", "metagame", "meta", "maximum", "max",
		"opponents", "opponent", "opposing", "opponent", "卡组", "套牌", "牌组", "套牌", "デッキ", "套牌",
		"对方", "对手", "敌方", "对手", "我方", "我", "己方", "我", "我的", "我")

	opponentsOwn = regexp.MustCompile(`^(my|our|我)?(opp|enemy|villain|deck[2b]|对手)`)
)

// bare returns a heading without case, spaces or decoration, and with one word for each meaning.
func bare(heading string) string {
	key := sheet.Key(heading)
	if letters := decoration.ReplaceAllString(key, ""); letters != "" {
		return synonyms.Replace(simplified.Replace(letters))
	}
	if strings.Contains(key, "%") || strings.Contains(key, "percent") || strings.Contains(key, "pct") {
		return "%"
	}
	return strings.Trim(key, "()[]")
}

// IsName reports whether a heading is the role's own name.
func (r Role) IsName(heading string) bool { return bare(heading) == bare(string(r)) }

func (r Role) suits(heading string) bool {
	key := bare(heading)
	isWinShare := r == Share && (strings.Contains(key, "win") || strings.Contains(key, "wr"))
	isTheirRate := (r == MyWin || r == WinRate) && opponentsOwn.MatchString(key)
	isListed := slices.ContainsFunc(strings.Fields(headings[r]), func(pattern string) bool {
		matches, _ := path.Match(pattern, key)
		return matches
	})
	return r.IsName(heading) || isListed && !isWinShare && !isTheirRate
}

// Suits reports whether a heading suits any of the roles.
func Suits(heading string, roles ...Role) bool {
	return slices.ContainsFunc(roles, func(role Role) bool { return role.suits(heading) })
}

// totalName is a word such as Total, alone or after the name of what it sums. Total Control is a deck.
var totalName = regexp.MustCompile(`(?i)^((.+[ :-])?((grand|sub)[- ]*)?(totals?|summe|gesamt)|zwischensumme|sum|all|` +
	`overall|average|avg|mean|平均|.*([合总總小共][计計]|[总總]和|汇总|匯總))( ?(decks|\(.*\)))? ?[:：]?$`)

// IsTotal reports whether a name says that its row or column sums up others.
func IsTotal(name string) bool { return totalName.MatchString(name) }
