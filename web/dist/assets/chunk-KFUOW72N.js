import{c as m,ta as r}from"./chunk-P4A2WVJI.js";function e({of:t}){return r(m,{children:t.map((n,o)=>r(m,{children:[o>0&&", ",r("bdi",{children:n})]},o))})}export{e as a};
