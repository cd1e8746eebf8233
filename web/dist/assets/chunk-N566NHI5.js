import{c as m,ta as r}from"./chunk-UIZAMOUB.js";function e({of:t}){return r(m,{children:t.map((n,o)=>r(m,{children:[o>0&&", ",r("bdi",{children:n})]},o))})}export{e as a};
