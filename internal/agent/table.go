package agent

// The sources of the rows below.
const (
	google         = "https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers"
	googleSpecial  = "https://developers.google.com/crawling/docs/crawlers-fetchers/google-special-case-crawlers"
	googleFetchers = "https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers"
	yandex         = "https://yandex.com/support/webmaster/en/robot-workings/check-yandex-robots"
	bing           = "https://blogs.bing.com/webmaster/2012/05/03/to-crawl-or-not-to-crawl-that-is-bingbots-question"
	apple          = "https://support.apple.com/en-us/119829"
	baidu          = "https://help.baidu.com/question?prod_id=99&class=0&id=3001"
	duckDuckGo     = "https://duckduckgo.com/duckduckgo-help-pages/results/duckduckbot"
	mojeek         = "https://www.mojeek.com/bot.html"
	openAI         = "https://developers.openai.com/api/docs/bots"
	anthropic      = "https://support.claude.com/en/articles/8896518"
	perplexity     = "https://docs.perplexity.ai/guides/bots"
	meta           = "https://developers.facebook.com/docs/sharing/webmasters/web-crawlers"
	amazon         = "https://developer.amazon.com/amazonbot"
	commonCrawl    = "https://commoncrawl.org/faq"

	// Two public lists, and a collection of real files in which owners name the crawler.
	aiList    = "https://github.com/ai-robots-txt/ai.robots.txt"
	agentList = "https://github.com/monperrus/crawler-user-agents"
	siteFiles = "https://github.com/egonkm/Robots.txt"
)

// Crawlers is the table of known crawlers. To add one, add a row that says only
// what its source says, with the nearest Purpose. Do not change it at run time.
var Crawlers = []Crawler{
	// Google
	{Token: "Googlebot", Operator: "Google", Purpose: Search, Source: google},
	{Token: "Googlebot-Image", Operator: "Google", Purpose: Search, Source: google, Fallback: "Googlebot"},
	{Token: "Googlebot-News", Operator: "Google", Purpose: Search, Source: google, Fallback: "Googlebot"},
	{Token: "Googlebot-Video", Operator: "Google", Purpose: Search, Source: google, Fallback: "Googlebot"},
	{Token: "Storebot-Google", Operator: "Google", Purpose: Search, Source: google},
	{Token: "GoogleOther", Operator: "Google", Purpose: Search, Source: google},
	{Token: "GoogleOther-Image", Operator: "Google", Purpose: Search, Source: google, Fallback: "GoogleOther"},
	{Token: "GoogleOther-Video", Operator: "Google", Purpose: Search, Source: google, Fallback: "GoogleOther"},
	{Token: "Google-InspectionTool", Operator: "Google", Purpose: SEO, Source: google, Fallback: "Googlebot"},
	{Token: "Google-CloudVertexBot", Operator: "Google", Purpose: AISearch, Source: google, Fallback: "Googlebot"},
	{Token: "Google-Extended", Operator: "Google", Purpose: AITraining, Source: google},
	{Token: "AdsBot-Google", Operator: "Google", Purpose: Ads, Source: googleSpecial, IgnoresStar: true},
	{Token: "AdsBot-Google-Mobile", Operator: "Google", Purpose: Ads, Source: googleSpecial, IgnoresStar: true},
	{Token: "AdsBot-Google-Mobile-Apps", Operator: "Google", Purpose: Ads, Source: googleSpecial, IgnoresStar: true, Fallback: "AdsBot-Google"},
	{Token: "Mediapartners-Google", Operator: "Google", Purpose: Ads, Source: googleSpecial, IgnoresStar: true},
	{Token: "APIs-Google", Operator: "Google", Purpose: UserFetch, Source: googleSpecial, IgnoresStar: true},
	{Token: "Google-Safety", Operator: "Google", Purpose: Monitor, Source: googleSpecial, IgnoresFile: true},
	{Token: "FeedFetcher-Google", Operator: "Google", Purpose: UserFetch, Source: googleFetchers, IgnoresFile: true},
	{Token: "Google-Agent", Operator: "Google", Purpose: UserFetch, Source: googleFetchers, IgnoresFile: true},
	{Token: "Google-CWS", Operator: "Google", Purpose: UserFetch, Source: googleFetchers, IgnoresFile: true},
	{Token: "Google-NotebookLM", Operator: "Google", Purpose: UserFetch, Source: googleFetchers, IgnoresFile: true},
	{Token: "Google-HotelAdsVerifier", Operator: "Google", Purpose: Ads, Source: siteFiles},

	// Yandex
	{Token: "Yandex", Operator: "Yandex", Purpose: Search, Source: yandex},
	{Token: "YandexBot", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexImages", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexVideo", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexMedia", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexNews", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexBlogs", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexTurbo", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexSitelinks", Operator: "Yandex", Purpose: Search, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexWebmaster", Operator: "Yandex", Purpose: SEO, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexAdNet", Operator: "Yandex", Purpose: Ads, Source: yandex, Fallback: "Yandex"},
	{Token: "YandexDirect", Operator: "Yandex", Purpose: Ads, Source: yandex, IgnoresStar: true},
	{Token: "YandexDirectDyn", Operator: "Yandex", Purpose: Ads, Source: yandex, IgnoresStar: true},
	{Token: "YandexPartner", Operator: "Yandex", Purpose: Ads, Source: yandex, IgnoresStar: true},
	{Token: "YandexMetrika", Operator: "Yandex", Purpose: Monitor, Source: yandex, IgnoresStar: true},
	{Token: "YandexAccessibilityBot", Operator: "Yandex", Purpose: Monitor, Source: yandex, IgnoresStar: true},
	{Token: "YandexCalendar", Operator: "Yandex", Purpose: UserFetch, Source: yandex, IgnoresStar: true},
	{Token: "YandexMobileBot", Operator: "Yandex", Purpose: Search, Source: yandex, IgnoresStar: true},
	{Token: "YandexFavicons", Operator: "Yandex", Purpose: Search, Source: yandex, IgnoresStar: true},
	{Token: "YandexScreenshotBot", Operator: "Yandex", Purpose: Preview, Source: yandex, IgnoresStar: true},
	{Token: "YandexAdditional", Operator: "Yandex", Purpose: AISearch, Source: aiList},
	{Token: "YandexAdditionalBot", Operator: "Yandex", Purpose: AISearch, Source: aiList},

	// Other search engines
	{Token: "bingbot", Operator: "Microsoft", Purpose: Search, Source: bing, Fallback: "msnbot"},
	{Token: "msnbot", Operator: "Microsoft", Purpose: Search, Source: bing},
	{Token: "Applebot", Operator: "Apple", Purpose: Search, Source: apple, Fallback: "Googlebot"},
	{Token: "Baiduspider", Operator: "Baidu", Purpose: Search, Source: baidu},
	{Token: "Baiduspider-image", Operator: "Baidu", Purpose: Search, Source: baidu, Fallback: "Baiduspider"},
	{Token: "Baiduspider-news", Operator: "Baidu", Purpose: Search, Source: baidu, Fallback: "Baiduspider"},
	{Token: "Baiduspider-video", Operator: "Baidu", Purpose: Search, Source: baidu, Fallback: "Baiduspider"},
	{Token: "DuckDuckBot", Operator: "DuckDuckGo", Purpose: Search, Source: duckDuckGo},
	{Token: "MojeekBot", Operator: "Mojeek", Purpose: Search, Source: mojeek, FirstGroupOnly: true},
	{Token: "Slurp", Operator: "Yahoo", Purpose: Search, Source: agentList},
	{Token: "Yeti", Operator: "Naver", Purpose: Search, Source: agentList},
	{Token: "SeznamBot", Operator: "Seznam", Purpose: Search, Source: agentList},
	{Token: "Sogou", Operator: "Sogou", Purpose: Search, Source: agentList},
	{Token: "360Spider", Operator: "360", Purpose: Search, Source: agentList},
	{Token: "PetalBot", Operator: "Huawei", Purpose: Search, Source: aiList},
	{Token: "Qwantbot", Operator: "Qwant", Purpose: Search, Source: agentList},
	{Token: "Mail.RU_Bot", Operator: "Mail.Ru", Purpose: Search, Source: agentList},

	// AI
	{Token: "GPTBot", Operator: "OpenAI", Purpose: AITraining, Source: openAI},
	{Token: "OAI-SearchBot", Operator: "OpenAI", Purpose: AISearch, Source: openAI},
	{Token: "ChatGPT-User", Operator: "OpenAI", Purpose: UserFetch, Source: openAI, MayIgnoreFile: true},
	{Token: "ClaudeBot", Operator: "Anthropic", Purpose: AITraining, Source: anthropic},
	{Token: "Claude-SearchBot", Operator: "Anthropic", Purpose: AISearch, Source: anthropic},
	{Token: "Claude-User", Operator: "Anthropic", Purpose: UserFetch, Source: anthropic},
	{Token: "anthropic-ai", Operator: "Anthropic", Purpose: AITraining, Source: aiList, Successor: "ClaudeBot"},
	{Token: "Claude-Web", Operator: "Anthropic", Purpose: AITraining, Source: aiList, Successor: "ClaudeBot"},
	{Token: "PerplexityBot", Operator: "Perplexity", Purpose: AISearch, Source: perplexity},
	{Token: "Perplexity-User", Operator: "Perplexity", Purpose: UserFetch, Source: perplexity, IgnoresFile: true},
	{Token: "meta-externalagent", Operator: "Meta", Purpose: AITraining, Source: meta},
	{Token: "meta-webindexer", Operator: "Meta", Purpose: AISearch, Source: meta},
	{Token: "meta-externalfetcher", Operator: "Meta", Purpose: UserFetch, Source: meta, MayIgnoreFile: true},
	{Token: "FacebookBot", Operator: "Meta", Purpose: AITraining, Source: aiList},
	{Token: "Amazonbot", Operator: "Amazon", Purpose: AITraining, Source: amazon},
	{Token: "Amzn-SearchBot", Operator: "Amazon", Purpose: AISearch, Source: amazon},
	{Token: "Amzn-User", Operator: "Amazon", Purpose: UserFetch, Source: amazon, MayIgnoreFile: true},
	{Token: "Applebot-Extended", Operator: "Apple", Purpose: AITraining, Source: apple},
	{Token: "DuckAssistBot", Operator: "DuckDuckGo", Purpose: AISearch, Source: duckDuckGo},
	{Token: "CCBot", Operator: "Common Crawl", Purpose: AITraining, Source: commonCrawl},
	{Token: "Bytespider", Operator: "ByteDance", Purpose: AITraining, Source: aiList, MayIgnoreFile: true},
	{Token: "AI2Bot", Operator: "Ai2", Purpose: AITraining, Source: aiList},
	{Token: "cohere-training-data-crawler", Operator: "Cohere", Purpose: AITraining, Source: aiList},
	{Token: "cohere-ai", Operator: "Cohere", Purpose: UserFetch, Source: aiList},
	{Token: "MistralAI-User", Operator: "Mistral AI", Purpose: UserFetch, Source: aiList},
	{Token: "Diffbot", Operator: "Diffbot", Purpose: AITraining, Source: aiList},
	{Token: "ImagesiftBot", Operator: "ImageSift", Purpose: AITraining, Source: aiList},
	{Token: "omgili", Operator: "Webz.io", Purpose: AITraining, Source: aiList},
	{Token: "omgilibot", Operator: "Webz.io", Purpose: AITraining, Source: aiList},
	{Token: "Timpibot", Operator: "Timpi", Purpose: AITraining, Source: aiList},
	{Token: "YouBot", Operator: "You.com", Purpose: AISearch, Source: aiList},

	// Link previews
	{Token: "Twitterbot", Operator: "X", Purpose: Preview, Source: agentList},
	{Token: "facebookexternalhit", Operator: "Meta", Purpose: Preview, Source: agentList},
	{Token: "Facebot", Operator: "Meta", Purpose: Preview, Source: agentList},
	{Token: "WhatsApp", Operator: "Meta", Purpose: Preview, Source: agentList},
	{Token: "LinkedInBot", Operator: "LinkedIn", Purpose: Preview, Source: agentList},
	{Token: "Pinterest", Operator: "Pinterest", Purpose: Preview, Source: agentList},
	{Token: "Pinterestbot", Operator: "Pinterest", Purpose: Preview, Source: agentList},
	{Token: "Slackbot", Operator: "Slack", Purpose: Preview, Source: agentList},
	{Token: "Discordbot", Operator: "Discord", Purpose: Preview, Source: agentList},
	{Token: "TelegramBot", Operator: "Telegram", Purpose: Preview, Source: agentList},
	{Token: "redditbot", Operator: "Reddit", Purpose: Preview, Source: agentList},
	{Token: "BingPreview", Operator: "Microsoft", Purpose: Preview, Source: agentList},
	{Token: "FlipboardProxy", Operator: "Flipboard", Purpose: Preview, Source: agentList},
	{Token: "Embedly", Operator: "Embedly", Purpose: Preview, Source: agentList},

	// Ads
	{Token: "AdIdxBot", Operator: "Microsoft", Purpose: Ads, Source: agentList},
	{Token: "AmazonAdBot", Operator: "Amazon", Purpose: Ads, Source: agentList},
	{Token: "OAI-AdsBot", Operator: "OpenAI", Purpose: Ads, Source: openAI},
	{Token: "Baiduspider-ads", Operator: "Baidu", Purpose: Ads, Source: baidu, IgnoresFile: true},
	{Token: "Baiduspider-cpro", Operator: "Baidu", Purpose: Ads, Source: baidu, IgnoresFile: true},
	{Token: "proximic", Operator: "Proximic", Purpose: Ads, Source: agentList},
	{Token: "grapeshot", Operator: "Grapeshot", Purpose: Ads, Source: siteFiles},
	{Token: "GrapeshotCrawler", Operator: "Grapeshot", Purpose: Ads, Source: agentList},
	{Token: "ADmantX", Operator: "ADmantX", Purpose: Ads, Source: agentList},
	{Token: "ias_crawler", Operator: "Integral Ad Science", Purpose: Ads, Source: agentList},
	{Token: "peer39_crawler", Operator: "Peer39", Purpose: Ads, Source: agentList},
	{Token: "Verity", Operator: "GumGum", Purpose: Ads, Source: agentList},
	{Token: "CriteoBot", Operator: "Criteo", Purpose: Ads, Source: agentList},
	{Token: "cXensebot", Operator: "Cxense", Purpose: Ads, Source: agentList},
	{Token: "BomboraBot", Operator: "Bombora", Purpose: Ads, Source: agentList},
	{Token: "Opebot", Operator: "1plusX", Purpose: Ads, Source: siteFiles},

	// Site audits and link indexes
	{Token: "AhrefsBot", Operator: "Ahrefs", Purpose: SEO, Source: agentList},
	{Token: "AhrefsSiteAudit", Operator: "Ahrefs", Purpose: SEO, Source: agentList},
	{Token: "SemrushBot", Operator: "Semrush", Purpose: SEO, Source: agentList},
	{Token: "SemrushBot-SA", Operator: "Semrush", Purpose: SEO, Source: agentList},
	{Token: "SemrushBot-SI", Operator: "Semrush", Purpose: SEO, Source: agentList},
	{Token: "SiteAuditBot", Operator: "Semrush", Purpose: SEO, Source: agentList},
	{Token: "MJ12bot", Operator: "Majestic", Purpose: SEO, Source: agentList},
	{Token: "dotbot", Operator: "Moz", Purpose: SEO, Source: agentList},
	{Token: "rogerbot", Operator: "Moz", Purpose: SEO, Source: agentList},
	{Token: "BLEXBot", Operator: "WebMeUp", Purpose: SEO, Source: agentList},
	{Token: "DataForSeoBot", Operator: "DataForSEO", Purpose: SEO, Source: agentList},
	{Token: "SISTRIX", Operator: "SISTRIX", Purpose: SEO, Source: agentList},
	{Token: "Screaming", Operator: "Screaming Frog", Purpose: SEO, Source: agentList}, // "Screaming Frog SEO Spider"
	{Token: "Sitebulb", Operator: "Sitebulb", Purpose: SEO, Source: agentList},
	{Token: "DeepCrawl", Operator: "Lumar", Purpose: SEO, Source: agentList},
	{Token: "ClarityBot", Operator: "seoClarity", Purpose: SEO, Source: agentList},
	{Token: "RyteBot", Operator: "Ryte", Purpose: SEO, Source: agentList},
	{Token: "NinjaBot", Operator: "Internet Marketing Ninjas", Purpose: SEO, Source: siteFiles},
	{Token: "magpie-crawler", Operator: "Brandwatch", Purpose: SEO, Source: agentList},
	{Token: "trendictionbot", Operator: "Trendiction", Purpose: SEO, Source: agentList},

	// Monitors and checkers
	{Token: "Siteimprove", Operator: "Siteimprove", Purpose: Monitor, Source: siteFiles},
	{Token: "SiteimproveBot", Operator: "Siteimprove", Purpose: Monitor, Source: siteFiles},
	{Token: "SiteimproveBot-Crawler", Operator: "Siteimprove", Purpose: Monitor, Source: siteFiles},
	{Token: "PowerMapper", Operator: "PowerMapper", Purpose: Monitor, Source: siteFiles},
	{Token: "PopeTech-CrawlBot", Operator: "Pope Tech", Purpose: Monitor, Source: siteFiles},
	{Token: "PopeTech-ScanBot", Operator: "Pope Tech", Purpose: Monitor, Source: siteFiles},
	{Token: "TermlyBot", Operator: "Termly", Purpose: Monitor, Source: siteFiles},
	{Token: "Acrolinx-Bot", Operator: "Acrolinx", Purpose: Monitor, Source: siteFiles},
	{Token: "Browsershots", Operator: "Browsershots", Purpose: Monitor, Source: siteFiles},
	{Token: "IsraBot", Operator: "Wikipedia", Purpose: Monitor, Source: siteFiles},
	{Token: "Orthogaffe", Operator: "Wikipedia", Purpose: Monitor, Source: siteFiles},
	{Token: "W3C-checklink", Operator: "W3C", Purpose: Monitor, Source: agentList},
	{Token: "Chrome-Lighthouse", Operator: "Google", Purpose: Monitor, Source: agentList},
	{Token: "UptimeRobot", Operator: "UptimeRobot", Purpose: Monitor, Source: agentList},

	// Archives
	{Token: "ia_archiver", Operator: "Internet Archive", Purpose: Archive, Source: agentList},
	{Token: "archive.org_bot", Operator: "Internet Archive", Purpose: Archive, Source: agentList},
	{Token: "heritrix", Operator: "Internet Archive", Purpose: Archive, Source: agentList},
}
