import { benchConversations } from './conversations.ts';

await benchConversations();
